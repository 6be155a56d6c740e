import type { CodeLens, Features } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t, type Text } from '../../core/language';
import { headingOf } from '../../core/markdown/blocks';
import { dirname } from '../../core/paths';
import type { Span } from '../../core/text/textFile';
import { countsOf } from '../inbox/summaries';
import { isAwaitingInbox } from '../model/root';
import { limitOf } from '../model/settings';
import type { ContextFile } from '../model/syntax/contextFile';
import { addInboxFix } from '../rules/sections';
import { addInboxCommand, inboxCommand, statusText } from '../wording';
import { contextIn } from './document';
import { actionsOn } from './offers';

function label(title: Text, { start, end }: Span): CodeLens {
  return { title, command: '', span: { start, end } };
}

function headingLenses(files: Files, context: ContextFile, heading: Span): CodeLens[] {
  const target = { root: dirname(context.file.path), box: context.box };
  const { active, held, toSweep } = countsOf(context);
  const limit = limitOf(files, target.root);
  const counts = label(
    t(
      `${active}/${limit} active, ${held} held, ${toSweep} to sweep`,
      `活跃 ${active}/${limit}，挂起 ${held}，待清理 ${toSweep}`,
    ),
    heading,
  );
  if (context.damage) {
    const line = context.damage.index + 1;
    const title = t(`Mend line ${line} before writing here`, `请先修复第 ${line} 行，才能写入`);
    const mend = { title, command: 'agentContracts.csf.showFix', arguments: [context.file.path, line] };
    return [counts, { ...mend, span: counts.span }];
  }
  const commands = [inboxCommand('send', target), ...(toSweep > 0 ? [inboxCommand('sweep', target)] : [])];
  return [counts, ...commands.map((command) => ({ ...command, span: counts.span }))];
}

export const lenses: Features = {
  codeLenses(document) {
    const context = contextIn(document);
    if (!context) return [];
    const { file, box, inboxes, entries } = context;
    const [inbox] = inboxes;
    if (!inbox) return [{ ...addInboxCommand(file.path), span: { start: 0, end: 0 } }];
    const onEntries = entries.flatMap((entry) => {
      const status = label(statusText(entry), entry.opener);
      const target = { root: dirname(file.path), box, id: entry.id };
      return [
        status,
        ...actionsOn(entry, context).map((action) => ({ ...inboxCommand(action, target), span: status.span })),
      ];
    });
    return [...headingLenses(document.files, context, inbox.heading ?? inbox.first), ...onEntries];
  },

  /** Offers to add an inbox, for editors without our commands. The finding of a missing inbox has the same fix. */
  actions(cursor) {
    const isAwaiting = isAwaitingInbox(cursor.files, cursor.file.path);
    return isAwaiting && headingOf(cursor.file.lineAt(cursor.offset).text) ? [addInboxFix(cursor.file)] : [];
  },
};
