/** The actions that would not be refused. */
import type { CsfAction, CsfRole } from '../api';
import { whyNot } from '../inbox/refusals';
import type { ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { ROLES } from '../upstream/roles';

const ACTIONS: readonly CsfAction[] = ['reply', 'close', 'hold', 'release', 'sweep'];

export function actorsFor(action: CsfAction, entry: Entry, { box, damage }: ContextFile): CsfRole[] {
  const changesNothing = action === (entry.state === 'held' ? 'hold' : 'release');
  return damage || changesNothing ? [] : ROLES.filter((role) => !whyNot(action, entry, role, box));
}

/** The actions on an entry that the acting role may take. Owner may act for any role. */
export function actionsOn(entry: Entry, context: ContextFile, actingRole: CsfRole = 'owner'): CsfAction[] {
  return ACTIONS.filter((action) =>
    actorsFor(action, entry, context).some((role) => actingRole === 'owner' || role === actingRole),
  );
}
