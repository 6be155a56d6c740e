/** Our language server completes and checks `builtin.` paths and the props of nodes. TypeScript would say it all again. */
import type * as TS from 'typescript';
import { rowOf } from '../../core/values';
import { isNodeName, NODES } from '../upstream/nodes';
import { TOOL_GROUPS } from '../upstream/tools';
import { isServedFile } from './scope';

/** "Property does not exist", without and with a suggestion. */
const NO_SUCH_PROPERTY = new Set([2339, 2551]);
const TOOL_PATH = /(?<![\w$.])builtin\.(?:(\w+)\.)?\w*$/;
const IN_TAG = /<(\w+)\s(?:[^<>{}]|\{[^{}]*\})*$/;
const LOOK_BEHIND = 300;

function textBefore({ text }: TS.SourceFile, offset: number): string {
  return text.slice(Math.max(0, offset - LOOK_BEHIND), offset);
}

export function repeatsOurFinding({ code, file, start = 0 }: TS.Diagnostic): boolean {
  return (
    NO_SUCH_PROPERTY.has(code) && file !== undefined && isServedFile(file) && TOOL_PATH.test(textBefore(file, start))
  );
}

/** The names that our own completion offers at an offset. A fork's names are TypeScript's alone. */
export function ourCompletions(file: TS.SourceFile, offset: number): readonly string[] {
  if (!isServedFile(file)) return [];
  const before = textBefore(file, offset);
  const toolPath = TOOL_PATH.exec(before);
  if (toolPath) return Object.keys(toolPath[1] === undefined ? TOOL_GROUPS : (rowOf(TOOL_GROUPS, toolPath[1]) ?? {}));
  const tag = IN_TAG.exec(before)?.[1] ?? '';
  return isNodeName(tag) ? Object.keys(NODES[tag].props) : [];
}
