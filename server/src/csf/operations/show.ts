import { Type } from '@sinclair/typebox';
import type { Files } from '../../core/files/files';
import { compose, localize, t, type Text } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { relative } from '../../core/paths';
import type { CsfShownEntry, CsfShownOwnerItem } from '../api';
import {
  entryAmbiguous,
  entryIn,
  entryNotFound,
  locateBox,
  locateRoot,
  parseId,
  readableBoxes,
  refuseUnreadable,
} from '../inbox/locate';
import { entryJson } from '../inbox/summaries';
import type { SweepRecord } from '../model/logs';
import { sweepRecordsOf } from '../model/numbering';
import { contextOf, workspacePath, type Root } from '../model/root';
import { logsOf } from '../model/sessions';
import { castOf } from '../model/settings';
import { sweptEntry } from '../model/sweptEntries';
import { writtenText } from '../model/syntax/decoration';
import type { Entry } from '../model/syntax/entry';
import { headerText } from '../model/syntax/header';
import { isBareMarkLine } from '../model/syntax/marks';
import { readTag } from '../model/syntax/tags';
import { replyAsWritten, VERDICT_SIGNS, type Reply } from '../model/syntax/thread';
import { ownerItemId, ownerItemIn, ownerItemJson, readableOwnerItems } from '../tasks/ownerItems';
import { BOXES, nameOf, type Cast } from '../upstream/roles';
import { statusText } from '../wording';
import { ID, optionalText, ROOT } from './parameters';

const BODY_LABEL = /^内容\s*[:：]/;

/** An entry's body as it is written, with its blank lines but without the label `内容：`. */
function bodyOf({ body, hasBody, lines }: Entry): string {
  const [first] = body;
  const last = body.at(-1);
  if (!hasBody || !first || !last) return '';
  const label = BODY_LABEL.exec(first.plain)?.[0];
  const further = lines.filter(({ at }) => at > first.at && at <= last.at).map(({ text }) => text);
  return [label === undefined ? first.text : writtenText(first, label.length), ...further]
    .join('\n')
    .replace(/^\n+/, '');
}

/** Whether somebody wrote words that are neither body nor reply: on or below a mark line, or in a note after a tag. */
function hasAsides({ textLines, body, stubs, events, replies }: Entry, cast: Cast): boolean {
  const bare = events.filter(({ kind, line }) => kind === 'mark' && isBareMarkLine(line.plain, cast));
  const shown = new Set([
    ...body,
    ...stubs,
    ...bare.map(({ line }) => line),
    ...replies.flatMap(({ line, texts }) => [line, ...texts.map((text) => text.line)]),
  ]);
  const dropsNote = ({ line, texts }: Reply): boolean => {
    const { note, isGuided } = readTag(line.plain, cast) ?? {};
    if (!note || isGuided || texts.some((text) => text.line === line && text.from === note.start)) return false;
    return !cast.read(line.plain.slice(note.start + 1, note.end - 1).trim());
  };
  return textLines.slice(1).some((line) => !shown.has(line)) || replies.some(dropsNote);
}

function threadJson(entry: Entry, cast: Cast): Omit<CsfShownEntry, 'file'> {
  const thread = entry.replies.map((reply) => {
    const written = replyAsWritten(reply);
    // The sign that opens a reply is its verdict, which has a field of its own.
    const text = reply.verdict ? written.replace(/^[✅⚠❌]\uFE0F?\s*/, '') : written;
    return { by: reply.author, verdict: reply.verdict ?? null, text };
  });
  const further = entry.lines.filter((line) => line !== entry.headerLine).map(({ text }) => text);
  const asWritten = hasAsides(entry, cast) ? { asWritten: further.join('\n').trim() } : {};
  return { ...entryJson(entry), body: bodyOf(entry), thread, ...asWritten };
}

function shownRecord(record: SweepRecord, files: Files, root: Root, cwd: string): CsfShownEntry | undefined {
  const box = BOXES.find((each) => record.id.startsWith(each));
  const cast = castOf(files, root.folder);
  const entry = box && sweptEntry(record, box, cast);
  const log = files.read(record.path);
  if (!entry || !log) return undefined;
  return {
    ...threadJson(entry, cast),
    state: 'swept',
    turn: null,
    file: relative(cwd, record.path),
    line: log.positionAt(record.span.start).line + 1,
    record: [log.slice(record.span), ...record.lines.map((line) => `  > ${line}`)].join('\n'),
  };
}

/** The entry with this id. An entry that is still in a box goes before a swept one with the same number. */
function shownEntry(id: string, files: Files, root: Root, cwd: string): CsfShownEntry {
  const name = parseId(id);
  const boxes = BOXES.filter((box) => box === (name.box ?? box));
  const isInBox = readableBoxes(files, root).some(
    ({ box, entries }) => boxes.includes(box) && entries.some(({ number }) => number === name.number),
  );
  const records = isInBox
    ? []
    : boxes.flatMap((box) => sweepRecordsOf(files, root, box).get(`${box}:${name.number}`)?.at(-1) ?? []);
  if (records.length > 1) throw entryAmbiguous(name.number);
  const swept = records[0] && shownRecord(records[0], files, root, cwd);
  if (swept) return swept;
  // The wanted record may be in a log that cannot be read.
  if (!isInBox) for (const path of boxes.flatMap((box) => logsOf(files, root, box))) refuseUnreadable(files, path);
  const context = contextOf(files, root, locateBox(files, root, name));
  if (!context) throw entryNotFound(name);
  return { ...threadJson(entryIn(context, name.number), context.cast), file: relative(cwd, context.file.path) };
}

function shownOwnerItem(id: string, files: Files, root: Root, cwd: string): CsfShownOwnerItem {
  const item = ownerItemIn(readableOwnerItems(files, root), id);
  const body = item.further.map(({ text }) => text.replace(/^(?: {1,2}|\t)/, '')).join('\n');
  return {
    ...ownerItemJson(item),
    state: item.isTicked ? 'closed' : 'open',
    file: relative(cwd, workspacePath(files, root, 'owner')),
    body: body.trim().replace(BODY_LABEL, '').trim(),
    thread: [],
  };
}

function headOf(shown: CsfShownEntry | CsfShownOwnerItem): Text {
  const { id, state, file, line } = shown;
  const status =
    state === 'swept' ? t('Swept', '已清理') : statusText({ state, turn: 'turn' in shown ? shown.turn : null });
  const title = 'type' in shown ? headerText(shown) : shown.subject;
  return compose((say) => `${id}  ${title}\n${say(status)}  ${file}:${line}`);
}

export const show = defineOperation({
  name: 'inbox show',
  tool: 'inbox_show',
  summary: t(
    "Read one CSF entry with its replies, even a swept one, or one of Owner's items.",
    '阅读一个 CSF 条目及其回馈（已清理的也可以），或 Owner 的一个事项。',
  ),
  effect: 'reads',
  input: Type.Object({ id: Type.String(), root: optionalText }),
  parameters: {
    id: { ...ID, description: t('cos:7, dev:7 or owner:2', 'cos:7、dev:7 或 owner:2') },
    root: ROOT,
  },
  async run(input, call): Promise<CsfShownEntry | CsfShownOwnerItem> {
    const root = await locateRoot(input.root, call);
    const itemId = ownerItemId(input.id);
    return itemId === undefined
      ? shownEntry(input.id, call.files, root, call.cwd)
      : shownOwnerItem(itemId, call.files, root, call.cwd);
  },
  format(shown, language) {
    const head = localize(headOf(shown), language);
    if ('record' in shown) return `${head}\n\n${shown.record}`;
    if ('asWritten' in shown) return `${head}\n\n${shown.asWritten}`;
    const replies = shown.thread.map(
      ({ by, verdict, text }) => `[${nameOf(by)}] ${verdict ? `${VERDICT_SIGNS[verdict]} ` : ''}${text}`,
    );
    return [head, shown.body, ...replies].filter((part) => part !== '').join('\n\n');
  },
});
