/** Finds what TypeScript would repeat of our language server: unknown names, and completions of tools and props. */
import type * as TS from 'typescript';
import { rowOf } from '../../core/values';
import type { PluginConfig } from '../api';
import { isNodeName, NODES } from '../upstream/nodes';
import { TOOL_GROUPS } from '../upstream/tools';
import { isServedFile } from './scope';

/** TypeScript's codes for an unknown property, prop, member, export or name, without and with a suggestion. */
const UNKNOWN_NAME = new Set([2339, 2551, 2322, 2353, 2561, 2305, 2724, 2304, 2552]);
const TOOL_PATH = /(?<![\w$.])builtin\.(?:(\w+)\.)?\w*$/;
const IN_TAG = /<(\w+)\s(?:[^<>{}]|\{[^{}]*\})*$/;
const LOOK_BEHIND = 300;

function textBefore({ text }: TS.SourceFile, offset: number): string {
  return text.slice(Math.max(0, offset - LOOK_BEHIND), offset);
}

/** Whether we report the same unknown name. Where our rule is silent or switched off, TypeScript's error stays. */
export function repeatsOurFinding({ code, file, start = 0, length = 0 }: TS.Diagnostic, config: PluginConfig): boolean {
  if (!file || !UNKNOWN_NAME.has(code)) return false;
  const name = file.text.slice(start, start + length);
  // TypeScript and the extension may spell a drive letter in different cases.
  const path = file.fileName.toLowerCase();
  return (config.reported ?? []).some((each) => each.name === name && each.path.toLowerCase() === path);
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
