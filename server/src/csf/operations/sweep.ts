import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { realPath, refuseReadOnly } from '../../core/files/diskWriter';
import { listOf, localize, t, type Text } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { canonical, dirname, relative } from '../../core/paths';
import { append } from '../../core/text/edits';
import type { CsfBox, CsfSwept } from '../api';
import { changeInbox, editedFile, preview, type Change } from '../inbox/change';
import { entryIn, locateBox, locateRoot, parseId, readableBoxes } from '../inbox/locate';
import { inboxMissing, notBoxOwner, refuseIf, whyNot, whyNotWritable } from '../inbox/refusals';
import { foldersOf } from '../model/folders';
import { byId, currentLog, isWholeRecordOf, recordLines, recordsIn, recordsInFolder } from '../model/logs';
import { nextNumber } from '../model/numbering';
import { boxByName, rootOfContext, type Root } from '../model/root';
import { rootsSharingLogs } from '../model/sharedLogs';
import type { ContextFile } from '../model/syntax/contextFile';
import { place, removeBlocks, setCounters } from '../model/syntax/editing';
import type { Entry } from '../model/syntax/entry';
import { isBlank } from '../model/syntax/lines';
import { sentinelText } from '../model/syntax/sentinels';
import { AS, ID, optionalFlag, optionalText, role, ROOT } from './parameters';

/** The named entries, or all that are closed, in file order. */
function sweepable(context: ContextFile, numbers: readonly number[]): Entry[] {
  for (const number of numbers) refuseIf(whyNot('sweep', entryIn(context, number), context.box, context.box));
  return context.entries.filter(
    ({ state, number }) => state === 'closed' && (numbers.length === 0 || numbers.includes(number)),
  );
}

function removal(context: ContextFile, entries: readonly Entry[], next: number): Change {
  const gone = new Set(entries.flatMap(({ lines }) => lines));
  const counters = context.counters.filter((counter) => !gone.has(counter));
  const counted =
    counters.length > 0 ? setCounters({ counters }, next) : [place(context, [sentinelText('counter', next)], entries)];
  return { edits: [...counted, ...removeBlocks(context.file, entries)], gain: -entries.length };
}

function logUnwritable(log: string, cause: Text): Refusal {
  return new Refusal(
    'log-unwritable',
    t(
      `Nothing was swept, because the log ${log} cannot be written. ${cause.en} Mend that, or name another log.`,
      `无法写入日志 ${log}，因此没有清理任何条目。${cause.zh}请先解决，或另行指定日志。`,
    ),
  ).withFlags('--log FILE');
}

/** Appends the entries' sweep records to the log, except those that an interrupted sweep has already written. */
async function record(
  root: Root,
  box: CsfBox,
  entries: readonly Entry[],
  log: string,
  call: OperationContext,
): Promise<void> {
  const { files, writer, cwd } = call;
  const namedRoot = rootsSharingLogs(files, root, box).length > 0 ? root.folder : undefined;
  const beside = [...recordsInFolder(files, dirname(log)).values()]
    .flat()
    .filter(({ path }) => path !== log && !boxByName(path));
  try {
    await writer.edit(
      log,
      (file) => {
        const known = byId([...beside, ...recordsIn(file)].filter((each) => each.root === namedRoot));
        const lines = entries
          .filter((entry) => !known.get(entry.id)?.some((each) => isWholeRecordOf(entry, each)))
          .flatMap((entry) => recordLines(box, entry, log, namedRoot));
        if (lines.length === 0) return [];
        const last = file.lineAt(file.text.length - 1);
        const edits = [append(file, `${isBlank(last) ? '' : '\n'}${lines.join('\n')}\n`)];
        editedFile(file, edits);
        return edits;
      },
      { create: true, mustBeSaved: true },
    );
  } catch (error) {
    throw error instanceof Refusal && error.code !== 'busy' ? logUnwritable(relative(cwd, log), error.text) : error;
  }
}

function logFor(named: string | undefined, root: Root, box: CsfBox, { files, cwd }: OperationContext): string {
  const log = named === undefined ? currentLog(files, foldersOf(files, root).logs[box], box) : canonical(named, cwd);
  const real = realPath(log);
  const isOwnContext = (path: string | undefined): boolean =>
    path !== undefined && realPath(path).toLowerCase() === real.toLowerCase();
  if (rootOfContext(files, real) || Object.values(root.contexts).some(isOwnContext)) {
    throw logUnwritable(relative(cwd, log), t('It is a context file.', '它是上下文文件。'));
  }
  if (/\.lock(?:\.takeover)?$/i.test(real)) {
    throw logUnwritable(
      relative(cwd, log),
      t('It is a lock file, which writers delete.', '它是锁文件，写入结束后会被删除。'),
    );
  }
  return log;
}

export const sweep = defineOperation({
  name: 'inbox sweep',
  tool: 'inbox_sweep',
  summary: t(
    "Copy the closed entries of a role's own CSF inbox to its log, then remove them.",
    '把角色自己的 CSF 收件箱中已闭环的条目记入日志，然后删除。',
  ),
  effect: 'removes',
  input: Type.Object({
    ids: Type.Optional(Type.Array(Type.String())),
    as: role,
    log: optionalText,
    dryRun: optionalFlag,
    root: optionalText,
  }),
  parameters: {
    ids: { ...ID, description: t('only these entries, such as dev:7', '只清理这些条目，例如 dev:7') },
    as: AS,
    log: {
      description: t("the log to append to; by default the role's latest", '追加到此日志；默认为该角色最新的日志'),
      value: 'FILE',
      isPath: true,
    },
    dryRun: { description: t('only say what would be swept', '只说明将清理什么，不写入') },
    root: ROOT,
  },
  async run(input, call): Promise<CsfSwept> {
    const { files, cwd } = call;
    const { as: box, dryRun = false } = input;
    const names = (input.ids ?? []).map(parseId);
    const root = await locateRoot(input.root, call);
    if (box === 'owner' || names.some((name) => (name.box ?? locateBox(files, root, name)) !== box))
      throw notBoxOwner(box);
    const seen = readableBoxes(files, root).find((context) => context.box === box);
    if (!seen) throw inboxMissing(box);
    refuseIf(whyNotWritable(seen));
    const numbers = names.map(({ number }) => number);
    const log = logFor(input.log, root, box, call);
    const isNewLog = !files.kind(log);
    let swept = sweepable(seen, numbers);
    if (swept.length > 0 && !dryRun) {
      // Checked before the log is written, so that no record is left of an entry that stays.
      refuseReadOnly(seen.file.path);
      const nextBefore = nextNumber(files, root, seen);
      await changeInbox(call, root, box, async (context) => {
        swept = sweepable(context, numbers);
        if (swept.length === 0) return { edits: [] };
        const change = removal(context, swept, Math.max(nextBefore, context.highest + 1));
        preview(context, change);
        await record(root, box, swept, log, call);
        return change;
      });
    }
    if (swept.length === 0) return { swept: [], log: null, dryRun };
    const result = { swept: swept.map(({ id }) => id), log: relative(cwd, log), dryRun };
    return isNewLog && !dryRun ? { ...result, created: true } : result;
  },
  format({ swept, log, dryRun }, language) {
    if (log === null) return localize(t('Nothing to sweep.', '没有可清理的条目。'), language);
    const { en, zh } = listOf(swept);
    return localize(
      dryRun
        ? t(`Would sweep ${en} into ${log}.`, `将把 ${zh} 清理到 ${log}。`)
        : t(`Swept ${en} into ${log}.`, `已把 ${zh} 清理到 ${log}。`),
      language,
    );
  },
});
