/** `profile update`: brings the system file's changes into an edited override. */
import { Type } from '@sinclair/typebox';
import { Refusal, WrongCall } from '../../core/errors';
import { localize, t, type Language, type Text } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { basename, canonical, relative } from '../../core/paths';
import { editsTowards } from '../../core/text/difference';
import { unifiedDiff } from '../../core/text/unifiedDiff';
import type { ProfileUpdated } from '../api';
import { backUp } from '../overrides/backup';
import { changedSide, forgetSides, keepBase, keepSides, type Override } from '../overrides/base';
import { mergeFileOf, mergeOverride, settledMerge, type Merge } from '../overrides/merge';
import { overriddenBy } from '../workspace/catalog';
import { summaryOf } from '../workspace/summary';
import { findTarget } from '../workspace/targets';

function notAnOverride(target: string): Refusal {
  return new Refusal(
    'not-an-override',
    t(
      `Nothing was changed: "${target}" is no user file that replaces a system file in view.`,
      `未做任何改动：“${target}”不是覆盖了可见系统文件的用户文件。`,
    ),
  );
}

function changedMeanwhile(path: string): Refusal {
  const name = basename(path);
  return new Refusal(
    'busy',
    t(
      `Nothing was changed: ${name} was edited meanwhile. Try again.`,
      `未做任何改动：${name} 在此期间被修改了。请重试。`,
    ),
  );
}

function rewrite(path: string, from: string, to: string, { writer }: OperationContext): Promise<void> {
  return writer.edit(
    path,
    (file) => {
      if (file.text !== from) throw changedMeanwhile(path);
      return editsTowards(file, to);
    },
    { mustBeSaved: true },
  );
}

/**
 * Backs up the override, rewrites it, and returns the backup's path. A failed step undoes the earlier ones. The base is
 * stored last: merging again from an old base is harmless, but a base that is ahead would hide the update for good.
 */
async function applyMerge(
  override: Override,
  { own, system, text }: Merge,
  context: OperationContext,
): Promise<string> {
  const { files, writer } = context;
  const { path } = override;
  const bytes = files.bytes(path);
  if (!bytes) throw changedMeanwhile(path);
  const backup = await backUp(files, path, (name) => writer.create(name, bytes));
  let isRewritten = false;
  try {
    await rewrite(path, own, text, context);
    isRewritten = true;
    await keepBase(override, system, context);
    return backup;
  } catch (error) {
    if (isRewritten) await rewrite(path, text, own, context);
    await writer.remove(backup);
    throw error;
  }
}

/** Writes `FILE.merge`. An earlier one may hold the user's half-done work, so it is backed up first. */
async function writeConflicts(path: string, { text }: Merge, { files, writer }: OperationContext): Promise<void> {
  const marked = mergeFileOf(path);
  if (files.read(marked)?.text === text) return;
  if (files.kind(marked)) await backUp(files, marked, (name) => writer.rename(marked, name));
  const hasCrlf = files.read(path)?.raw.includes('\r\n');
  if (!(await writer.create(marked, hasCrlf ? text.replaceAll('\n', '\r\n') : text))) throw changedMeanwhile(marked);
}

/** Writes the result of a merge, or its conflicts. Returns the path of the backup, if one was made. */
async function carryOut(override: Override, merge: Merge, context: OperationContext): Promise<string | undefined> {
  const { files, writer } = context;
  if (merge.conflicts > 0) {
    await writeConflicts(override.path, merge, context);
    await keepSides(override, merge, context);
    return undefined;
  }
  let backup: string | undefined;
  if (merge.text === merge.own) await keepBase(override, merge.system, context);
  else backup = await applyMerge(override, merge, context);
  // `FILE.merge` is removed only when the override now holds all of its text.
  const marked = mergeFileOf(override.path);
  if (files.read(marked)?.text === merge.text) await writer.remove(marked);
  if (!files.kind(marked)) await forgetSides(override, context);
  return backup;
}

function outcomeOf({ key, file, changed, conflicts, backup, merge, dryRun }: ProfileUpdated): Text {
  if (conflicts > 0) {
    const finish = `agent-contracts profile update ${key} --settled`;
    const count = `${conflicts} ${conflicts === 1 ? 'conflict' : 'conflicts'}`;
    if (dryRun)
      return t(
        `The merge would have ${count}. Nothing was written.`,
        `合并会产生 ${conflicts} 处冲突。未写入任何内容。`,
      );
    return t(
      `${count}, so ${file} is as it was.\nSettle them in ${merge}, then run: ${finish}`,
      `有 ${conflicts} 处冲突，${file} 保持原样。\n请在 ${merge} 中解决冲突，再运行：${finish}`,
    );
  }
  if (!changed) {
    const left =
      merge === null
        ? t('', '')
        : t(`\n${merge} was not used, and is still there.`, `\n未使用 ${merge}，该文件仍保留。`);
    return t(`${file} needs no change.${left.en}`, `${file} 无需改动。${left.zh}`);
  }
  if (dryRun) return t(`Would update ${file}, and keep it as ${backup}`, `将更新 ${file}，原文件保留为 ${backup}`);
  return t(
    `Updated ${file}\nYour earlier text is in ${backup}. Compile the profile again before NeuroBook can run it.`,
    `已更新 ${file}\n原来的内容保存在 ${backup}。重新编译后 NeuroBook 才能运行它。`,
  );
}

function format(result: ProfileUpdated, language: Language): string {
  return [result.dryRun && result.diff, localize(outcomeOf(result), language)].filter(Boolean).join('\n\n');
}

export const updateProfile = defineOperation({
  name: 'profile update',
  tool: 'profile_update',
  summary: t(
    "Merge a builtin's changes into the override that replaces it. Conflicts go to FILE.merge. Runs nothing.",
    '把内置 Profile 的更新合并到覆盖它的文件中；冲突写入 FILE.merge。不运行任何代码。',
  ),
  effect: 'writes',
  input: Type.Object({
    key: Type.String(),
    base: Type.Optional(Type.String()),
    settled: Type.Optional(Type.Boolean()),
    dryRun: Type.Optional(Type.Boolean()),
  }),
  parameters: {
    key: { description: t("the override's key, or its path", '覆盖文件的 key 或路径'), positional: true, isPath: true },
    base: {
      description: t('the system text that the override started from', '覆盖文件最初所基于的系统文件'),
      value: 'FILE',
      isPath: true,
    },
    settled: {
      description: t(
        'take FILE.merge, with its conflicts settled, as the result',
        '采用已解决冲突的 FILE.merge 作为结果',
      ),
    },
    dryRun: { description: t('only show what would change', '只显示将要发生的改动') },
  },
  async run({ key: target, base, settled = false, dryRun = false }, context): Promise<ProfileUpdated> {
    const { cwd, files } = context;
    const basePath = base === undefined ? undefined : canonical(base, cwd);
    if (basePath !== undefined && files.kind(basePath) !== 'file')
      throw new WrongCall(t(`The base ${base} is no file.`, `基准 ${base} 不是文件。`));
    const { path } = await findTarget(target, ['user'], context);
    const override = path === undefined ? undefined : summaryOf(files, path);
    const system = override && overriddenBy(files, override);
    if (!override || !system) throw notAnOverride(target);
    const merge = settled
      ? settledMerge(files, override, system.path)
      : mergeOverride(files, override, system.path, basePath);
    const { own, text, conflicts } = merge;
    const changed = conflicts === 0 && text !== own;
    const planned = changed ? await backUp(files, override.path) : undefined;
    const backup = dryRun ? planned : await carryOut(override, merge, context);
    const file = relative(cwd, override.path);
    const hasMerge = files.kind(mergeFileOf(override.path)) && !(dryRun && changedSide(files, override, merge));
    return {
      key: override.key,
      file,
      changed,
      conflicts,
      backup: backup === undefined ? null : relative(cwd, backup),
      merge: hasMerge ? mergeFileOf(file) : null,
      ...(dryRun && { diff: unifiedDiff({ name: file, text: own }, { name: file, text }) }),
      dryRun,
    };
  },
  format,
  failed: ({ conflicts }) => conflicts > 0,
});
