import { CodeActionKind, type CodeAction, type CodeActionParams, type Command } from 'vscode-languageserver/node';
import { FIX_ALL_KIND, SERVER_COMMANDS } from '../protocol';
import { registry, safeEdits, type Diagnostic } from '../service';
import { t } from '../service/basics';
import {
  silencingFixes,
  TextFile,
  UTF8,
  type Cursor,
  type EditorCommand,
  type Features,
  type Fix,
} from '../service/editing';
import { pendingFix } from './commands';
import { toLspDiagnostic } from './diagnostics';
import { pathOf } from './documents';
import { featuresFor } from './languageFeatures';
import type { Session } from './session';

const FIX_ALL_TITLE = t('Apply all safe fixes in this file', '应用此文件中的全部安全修复');
/** The most findings that get actions in one request. A selection of a whole file may cover thousands. */
const MAX_FINDINGS = 20;

/** Whether the client needs commands in place of edits. Many small clients declare nothing, yet do take edits. */
function takesOnlyCommands({ textDocument, workspace }: Session['capabilities']): boolean {
  return (
    textDocument?.codeAction !== undefined &&
    !textDocument.codeAction.codeActionLiteralSupport &&
    workspace?.applyEdit === true
  );
}

function actionOfCommand(session: Session, command: EditorCommand): CodeAction {
  return { title: session.say(command.title), command: session.command(command) };
}

/**
 * Turns a fix into an action: a versioned edit for open documents, else a command, which keeps a closed file's
 * encoding. VS Code drops the versions of an action's edit, and leaves its menu open while an agent rewrites the file.
 * So an action that may wait in that menu is a command too, which compares the texts when it is picked.
 */
function actionOfFix(session: Session, { title, changes }: Fix, { waitsInMenu = true } = {}): CodeAction {
  const { files, documents, capabilities } = session;
  const asEdits = changes.flatMap((change) => {
    const file = files.read(change.path);
    const isEditable = documents.versionOf(change.path) !== undefined && !files.isGarbled(change.path);
    // Files in other encodings go through the writer, which alone refuses characters that they cannot hold.
    return file?.storage.encoding === UTF8 && isEditable && 'edits' in change ? [{ file, edits: change.edits }] : [];
  });
  const needsCommand = takesOnlyCommands(capabilities) || (waitsInMenu && session.options.ownClient);
  if (asEdits.length === changes.length && !needsCommand) {
    return { title: session.say(title), edit: session.workspaceEdit(asEdits) };
  }
  return actionOfCommand(session, {
    title,
    command: SERVER_COMMANDS.applyFix,
    arguments: [pendingFix(session, changes)],
  });
}

/** The actions for some findings: first all their fixes, then the ways to silence or explain each rule. */
function quickFixes(session: Session, found: readonly Diagnostic[]): CodeAction[] {
  const { ownClient } = session.options;
  const about = (diagnostic: Diagnostic, actions: CodeAction[]): CodeAction[] =>
    actions.map((action) => ({
      ...action,
      kind: CodeActionKind.QuickFix,
      diagnostics: [toLspDiagnostic(session, diagnostic)],
    }));
  const mending = found.flatMap((diagnostic) =>
    about(diagnostic, [
      ...registry
        .withSearchedFixes(session.files, diagnostic)
        .fixes.map((fix) => ({ ...actionOfFix(session, fix), isPreferred: fix.safety === 'safe' })),
      ...(ownClient ? diagnostic.commands.map((command) => actionOfCommand(session, command)) : []),
    ]),
  );
  const firstOfEachRule = found.filter(({ rule }, index) => found.findIndex((each) => each.rule === rule) === index);
  const others = firstOfEachRule.flatMap((diagnostic) =>
    about(diagnostic, [
      ...silencingFixes(registry, session.files, diagnostic).map((fix) => actionOfFix(session, fix)),
      actionOfCommand(session, {
        title: t(`Explain ${diagnostic.rule}`, `解释 ${diagnostic.rule}`),
        command: ownClient ? 'agentContracts.explain' : SERVER_COMMANDS.explain,
        arguments: [diagnostic.rule],
      }),
    ]),
  );
  return [...mending, ...others];
}

/** The families' actions that need no finding. An error is only logged, so that the quick fixes still show. */
function refactorings(session: Session, features: readonly Features[], cursor: Cursor): CodeAction[] {
  try {
    return features
      .flatMap((each) => each.actions?.(cursor) ?? [])
      .filter((offer) => 'changes' in offer || session.options.ownClient)
      .map((offer) => ('changes' in offer ? actionOfFix(session, offer) : actionOfCommand(session, offer)))
      .map((action) => ({ ...action, kind: CodeActionKind.Refactor }));
  } catch (error) {
    session.logError(error);
    return [];
  }
}

async function fixAllAction(session: Session, file: TextFile): Promise<CodeAction[]> {
  const edits = await safeEdits(session.files, file.path);
  // The document may have changed while the passes ran.
  if (edits.length === 0 || session.files.read(file.path) !== file) return [];
  const fix: Fix = { title: FIX_ALL_TITLE, safety: 'safe', changes: [{ path: file.path, edits }] };
  return [{ ...actionOfFix(session, fix, { waitsInMenu: false }), kind: FIX_ALL_KIND }];
}

export async function codeActions(
  session: Session,
  { textDocument, range, context }: CodeActionParams,
): Promise<(CodeAction | Command)[]> {
  const path = pathOf(textDocument.uri);
  if (path === undefined) return [];
  const version = session.documents.versionOf(path);
  const features = await featuresFor(path);
  const { files, analysis } = await session.settled();
  const { documents } = session;
  // The range belongs to the text that the client had when it asked, and it asks again after a change.
  if (documents.versionOf(path) !== version) return [];
  const all = analysis.diagnosticsOf(path);
  if (all.length === 0 && features.length === 0) return [];
  const file = files.read(path) ?? new TextFile(path, '');
  const wants = (kind: string): boolean => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  const start = file.offsetAt(documents.fromClient(path, range.start));
  const end = file.offsetAt(documents.fromClient(path, range.end));
  const here = all.filter(({ span }) => span.start <= end && start <= span.end).slice(0, MAX_FINDINGS);
  const safeCount = all.filter(({ fixes }) => fixes.some(({ safety }) => safety === 'safe')).length;
  const actions = wants(CodeActionKind.QuickFix) ? quickFixes(session, here) : [];
  if (actions.length > 0 && safeCount > 1) {
    const command = { title: FIX_ALL_TITLE, command: SERVER_COMMANDS.fixAll, arguments: [textDocument.uri] };
    actions.push({ ...actionOfCommand(session, command), kind: CodeActionKind.QuickFix });
  }
  if (wants(CodeActionKind.Refactor) && files.read(path) && !files.isGarbled(path)) {
    actions.push(...refactorings(session, features, { files, file, offset: start }));
  }
  if (context.only && wants(FIX_ALL_KIND) && safeCount > 0) actions.push(...(await fixAllAction(session, file)));
  return takesOnlyCommands(session.capabilities) ? actions.flatMap(({ command }) => command ?? []) : actions;
}
