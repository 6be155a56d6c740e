/** Commands that the server runs itself, so that they work in any editor. */
import { ErrorCodes, MessageType, ResponseError, type ExecuteCommandParams } from 'vscode-languageserver/node';
import { SERVER_COMMANDS } from '../protocol';
import { findRule, registry, safeEdits } from '../service';
import { isRecord, Refusal, sha256 } from '../service/basics';
import { applyChanges, basisOf, outdated, type FileChange } from '../service/editing';
import { pathOf } from './documents';
import { editorWriter, mergeFromDisk } from './editorWriter';
import { referencePage } from './ruleLinks';
import type { Session } from './session';

/** A fix that a workspace edit cannot carry, with digests of the texts that it was computed for. */
interface PendingFix {
  readonly changes: readonly FileChange[];
  readonly digests: readonly string[];
}

export function pendingFix({ files }: Session, changes: readonly FileChange[]): PendingFix {
  return { changes, digests: changes.map(({ path }) => sha256(files.read(path)?.text ?? '')) };
}

function isPendingFix(value: unknown): value is PendingFix {
  return isRecord(value) && Array.isArray(value.changes) && Array.isArray(value.digests);
}

async function applyFix(session: Session, { changes, digests }: PendingFix): Promise<void> {
  session.workspace.changed(changes.map(({ path }) => path));
  const now = pendingFix(session, changes).digests;
  const stale = changes.find((_, index) => now[index] !== digests[index]);
  if (stale) throw outdated(stale.path);
  await applyChanges(editorWriter(session, { save: false }), changes, basisOf(session.files, changes));
}

async function fixAll(session: Session, path: string): Promise<void> {
  const basis = new Map([[path, session.files.read(path)?.text]]);
  const edits = await safeEdits(session.files, path);
  if (edits.length > 0) await applyChanges(editorWriter(session, { save: false }), [{ path, edits }], basis);
}

async function explain(session: Session, id: string): Promise<void> {
  const { summary, explanation } = findRule(registry.rules, id);
  const path = referencePage(session, id);
  const start = session.files.read(path)?.text.indexOf(`## ${id}\n`) ?? -1;
  if (start === -1 || !session.capabilities.window?.showDocument?.support) {
    return session.show(MessageType.Info, `${id}: ${session.say(summary)} ${session.say(explanation)}`);
  }
  const { uri, range } = session.location({ path, span: { start, end: start } });
  await session.connection.window.showDocument({ uri, selection: range, takeFocus: true });
}

export async function executeCommand(
  session: Session,
  { command, arguments: values = [] }: ExecuteCommandParams,
): Promise<void> {
  const argument: unknown = values[0];
  const onFile = async (run: (session: Session, path: string) => Promise<void>): Promise<void> => {
    const path = pathOf(String(argument));
    if (path !== undefined) await run(session, path);
  };
  try {
    if (command === SERVER_COMMANDS.applyFix && isPendingFix(argument)) await applyFix(session, argument);
    else if (command === SERVER_COMMANDS.fixAll) await onFile(fixAll);
    else if (command === SERVER_COMMANDS.mergeFromDisk) await onFile(mergeFromDisk);
    else if (command === SERVER_COMMANDS.explain) await explain(session, String(argument));
    else throw new ResponseError(ErrorCodes.InvalidParams, `"${command}" is no command that takes these arguments.`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await session.show(MessageType.Error, error.text);
  }
}
