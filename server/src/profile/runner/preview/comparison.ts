/** What an override changes in the prompt and the tools of the system profile that it replaces. */
import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { Refusal } from '../../../core/errors';
import { t } from '../../../core/language';
import type { OperationContext } from '../../../core/operation';
import { relative } from '../../../core/paths';
import { overriddenBy } from '../../workspace/catalog';
import { summaryOf } from '../../workspace/summary';
import type { ProfilePreview, ProfilePreviewInput } from '../api';
import { callLines } from './format';
import { previewProfile } from './preview';

/** Past this many changed lines a diff gets slow, and "all of it changed" serves. */
const MAX_CHANGED_LINES = 4000;
const CONTEXT_LINES = 2;

/** Without source lines and token counts, which one edit would change everywhere. */
function comparableText({ systemPrompt, messages, tools }: ProfilePreview): string {
  return [
    '== system ==',
    systemPrompt,
    ...messages.flatMap((message) => [
      `== ${message.section} · ${message.role} ==`,
      message.text,
      ...callLines(message),
    ]),
    '== tools ==',
    ...tools.map(({ key, executable }) => (executable ? key : `(${key})`)),
  ].join('\n');
}

function wholeHunk(before: string, after: string): StructuredPatchHunk {
  const removed = before.split('\n');
  const added = after.split('\n');
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  return { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines };
}

function unifiedDiff(system: ProfilePreview, override: ProfilePreview): string {
  const before = comparableText(system);
  const after = comparableText(override);
  if (before === after) return '';
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch('', '', `${before}\n`, `${after}\n`, undefined, undefined, options);
  const hunks = (patch?.hunks ?? [wholeHunk(before, after)]).flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return [`--- ${system.file}`, `+++ ${override.file}`, ...hunks].join('\n');
}

/** Both get the same input. */
export async function previewAgainstSystem(
  path: string,
  input: ProfilePreviewInput,
  context: OperationContext,
): Promise<ProfilePreview> {
  const { files, cwd } = context;
  const original = overriddenBy(files, summaryOf(files, path));
  if (!original) {
    const file = relative(cwd, path);
    throw new Refusal(
      'not-an-override',
      t(
        `${file} replaces no system file, so there is nothing to compare it with. "profile status" shows the overrides.`,
        `${file} 没有覆盖任何系统文件，无从比较。可用 profile status 查看哪些文件是覆盖。`,
      ),
    );
  }
  const override = await previewProfile(path, input, context);
  const system = await previewProfile(original.path, input, context);
  return { ...override, comparison: { file: system.file, tokens: system.tokens, diff: unifiedDiff(system, override) } };
}
