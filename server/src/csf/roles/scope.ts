import type { Files } from '../../core/files/files';
import type { TextArguments } from '../../core/language';
import { findingOf, type Finding, type Fix, type RuleInfo } from '../../core/rules/rule';
import type { Line, Span } from '../../core/text/textFile';
import type { CsfRole } from '../api';
import type { Changes } from '../git/changes';
import type { Folders } from '../model/folders';
import type { Root } from '../model/root';
import type { ContextFile } from '../model/syntax/contextFile';
import { nameOf } from '../upstream/roles';

/** One changed file, with all that is needed to judge it. */
export interface Scope {
  readonly role: CsfRole;
  readonly path: string;
  readonly changes: Changes;
  readonly working: Files;
  readonly root: Root;
  readonly folders: Folders;
}

/** Two versions of a context. A file that does not exist in one of them is empty there. */
export interface Revision {
  readonly before: ContextFile;
  readonly after: ContextFile;
}

/** Finds a staged or committed line in the working file, where findings are shown and where it may have moved. */
function spanInWorkingFile({ working, path }: Scope, line: Line | undefined): Span {
  const file = working.read(path);
  if (!file) return { start: 0, end: 0 };
  if (!line) return file.line(0);
  if (file.line(line.index).text.includes(line.text)) return file.line(line.index);
  return file.lines().find(({ text }) => text === line.text) ?? file.line(Math.min(line.index, file.lineCount - 1));
}

/** A finding in the scope's file, at `line` of the changed version. With no line, it is on line 1. */
export function findingIn<Message extends string>(
  scope: Scope,
  rule: RuleInfo<Message>,
  message: Message,
  line: Line | undefined,
  values: TextArguments = {},
  fixes?: Fix[],
): Finding {
  const span = spanInWorkingFile(scope, line);
  return findingOf(rule, { path: scope.path, span, message, values: { role: nameOf(scope.role), ...values }, fixes });
}
