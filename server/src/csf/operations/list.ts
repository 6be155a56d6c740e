import { Type } from '@sinclair/typebox';
import { oneOf } from '../../core/json/schema';
import { compose, localize, t, type Text } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { relative } from '../../core/paths';
import type { CsfBoxJson, CsfEntryJson, CsfList } from '../api';
import { locateRoot, readableBoxes } from '../inbox/locate';
import { countsOf, entryJson } from '../inbox/summaries';
import { nextNumber } from '../model/numbering';
import { openOwnerItemsAt } from '../model/ownerItems';
import { workspacePath } from '../model/root';
import { limitOf } from '../model/settings';
import { STATES } from '../model/syntax/entry';
import { headerText } from '../model/syntax/header';
import { VERDICT_SIGNS } from '../model/syntax/thread';
import { ownerItemJson } from '../tasks/ownerItems';
import { BOXES, nameOf } from '../upstream/roles';
import { statusText } from '../wording';
import { optionalText, parseRole, role, ROOT } from './parameters';

function entryLine(entry: CsfEntryJson): Text {
  const sign = entry.verdict ? ` ${VERDICT_SIGNS[entry.verdict]}` : '';
  return compose((say) => `  ${entry.id.padEnd(7)} ${headerText(entry)}  [${say(statusText(entry))}]${sign}`);
}

function boxLines({ box, file, active, limit, next, entries }: CsfBoxJson): Text[] {
  const title = t(
    `${nameOf(box)} (${file}): ${active}/${limit} active, next number ${next}`,
    `${nameOf(box)}（${file}）：活跃 ${active}/${limit}，下一个编号 ${next}`,
  );
  return [title, ...entries.map(entryLine)];
}

export const list = defineOperation({
  name: 'inbox list',
  tool: 'inbox_list',
  summary: t(
    'List the entries of the CSF inboxes, each with its state and whose turn it is.',
    '列出 CSF 收件箱中的条目，及其状态和轮到谁。',
  ),
  effect: 'reads',
  input: Type.Object({
    box: Type.Optional(oneOf(BOXES)),
    state: Type.Optional(oneOf(STATES)),
    turn: Type.Optional(role),
    root: optionalText,
  }),
  parameters: {
    box: { description: t('only this inbox', '只看这个收件箱'), parse: parseRole },
    state: { description: t('only entries in this state', '只看处于此状态的条目') },
    turn: { description: t("only entries on this role's turn", '只看轮到此角色的条目'), parse: parseRole },
    root: ROOT,
  },
  async run(input, call): Promise<CsfList> {
    const { files, cwd } = call;
    const root = await locateRoot(input.root, call);
    const boxes = readableBoxes(files, root)
      .filter(({ box }) => box === (input.box ?? box))
      .map((context) => ({
        box: context.box,
        file: relative(cwd, context.file.path),
        active: countsOf(context).active,
        limit: limitOf(files, root.folder),
        next: nextNumber(files, root, context),
        entries: context.entries
          .filter(({ state, turn }) => state === (input.state ?? state) && turn === (input.turn ?? turn))
          .map(entryJson),
      }));
    const items = input.box ? [] : openOwnerItemsAt(files, workspacePath(files, root, 'owner'));
    return { root: relative(cwd, root.folder), boxes, owner: items.map(ownerItemJson) };
  },
  format({ boxes, owner }, language) {
    const lines = boxes.length > 0 ? boxes.flatMap(boxLines) : [t('There is no inbox.', '没有收件箱。')];
    const items = owner.map(({ id, subject }) => `  ${id.padEnd(7)} ${subject}`);
    return [...lines, ...(items.length > 0 ? ['Owner', ...items] : [])]
      .map((line) => localize(line, language))
      .join('\n');
  },
});
