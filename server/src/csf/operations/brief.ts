import { Type } from '@sinclair/typebox';
import { listOf, localize, t, type Text } from '../../core/language';
import { defineOperation } from '../../core/operation';
import type { CsfBox } from '../api';
import { locateRoot, readableBoxes } from '../inbox/locate';
import { countsOf, type Counts } from '../inbox/summaries';
import { openOwnerItemsAt } from '../model/ownerItems';
import { nextTask } from '../model/progress';
import { contextOf, workspacePath } from '../model/root';
import { limitOf } from '../model/settings';
import { listed, openingOf, openingText, type Opening } from '../tasks/opening';
import { readableOwnerItems } from '../tasks/ownerItems';
import { nameOf } from '../upstream/roles';
import { AS, optionalFlag, optionalText, role, ROOT } from './parameters';

interface ShortBrief extends Counts {
  readonly role: CsfBox;
  readonly limit: number;
  readonly yourTurn: readonly string[];
  readonly nextTask: string | null;
}

interface Briefs {
  readonly briefs: readonly (ShortBrief | (ShortBrief & Opening))[];
  readonly ownerItems: number;
  /** Only for Owner: the entries on its turn, then its open items. `waiting` is the full brief's. */
  readonly owner?: { readonly yourTurn: readonly string[]; readonly waiting?: Opening['waiting'] };
}

function turnsText(ids: readonly string[]): Text {
  return ids.length > 0 ? listOf(ids) : t('none', '无');
}

function briefLines(brief: Briefs['briefs'][number]): Text[] {
  const { role, active, limit, held, toSweep, yourTurn } = brief;
  const turns = turnsText(yourTurn);
  const line = t(
    `Inbox (${nameOf(role)}): ${active}/${limit} active, ${held} held, ${toSweep} to sweep; your turn: ${turns.en}`,
    `收件箱（${nameOf(role)}）：活跃 ${active}/${limit}，挂起 ${held}，待清理 ${toSweep}；轮到你：${turns.zh}`,
  );
  return 'logNumber' in brief ? [line, openingText(role, brief)] : [line];
}

function ownerLines({ owner, ownerItems }: Briefs): Text[] {
  if (!owner) return [];
  const turns = turnsText(owner.yourTurn);
  const line = t(
    `Inbox (Owner): ${ownerItems} open; your turn: ${turns.en}`,
    `收件箱（Owner）：待处理 ${ownerItems}；轮到你：${turns.zh}`,
  );
  const subjects = owner.waiting?.map(({ id, subject }) => `${id}  ${subject}`);
  return subjects ? [line, listed(t('Your turn', '轮到你'), subjects)] : [line];
}

export const brief = defineOperation({
  name: 'inbox brief',
  tool: 'inbox_brief',
  summary: t(
    "Sum up a role's inbox for the opening of a session: its counts, and what waits for it.",
    '为开局概述某个角色的收件箱：各项计数，以及轮到它的条目。',
  ),
  effect: 'reads',
  input: Type.Object({ as: Type.Optional(role), full: optionalFlag, root: optionalText }),
  parameters: {
    as: {
      ...AS,
      description: t(
        'the role to brief; by default each that has an inbox. Owner gets those, and its own items',
        '为哪个角色概述；默认为每个有收件箱的角色。Owner 还会看到自己的事项',
      ),
    },
    full: {
      description: t(
        'also the subjects, open memos, next task, named bugs, §D and next log number',
        '另外给出条目主题、未处理的备忘、下一个任务、被提到的 Bug、§D 和下一份日志的编号',
      ),
    },
    root: ROOT,
  },
  async run(input, call): Promise<Briefs> {
    const { files, cwd } = call;
    const root = await locateRoot(input.root, call);
    const boxes = readableBoxes(files, root);
    const unclosed = boxes.flatMap(({ entries }) => entries).filter(({ state }) => state !== 'closed');
    const roles = input.as === undefined || input.as === 'owner' ? boxes.map(({ box }) => box) : [input.as];
    const briefs = roles.map((role) => {
      const context = contextOf(files, root, role);
      const { active, held, toSweep } = countsOf(context);
      const yourTurn = unclosed.filter(({ turn }) => turn === role).map(({ id }) => id);
      const limit = limitOf(files, root.folder);
      const short = { role, active, limit, held, toSweep, yourTurn, nextTask: nextTask(context)?.title ?? null };
      return input.full ? { ...short, ...openingOf(files, root, role, cwd) } : short;
    });
    const items = openOwnerItemsAt(files, workspacePath(files, root, 'owner'));
    if (input.as !== 'owner') return { briefs, ownerItems: items.length };
    readableOwnerItems(files, root);
    const waiting = [...unclosed.filter(({ turn }) => turn === 'owner'), ...items].map(({ id, subject }) => ({
      id,
      subject,
    }));
    const owner = { yourTurn: waiting.map(({ id }) => id), waiting: input.full ? waiting : undefined };
    return { briefs, ownerItems: items.length, owner };
  },
  format(result, language) {
    const lines = [...ownerLines(result), ...result.briefs.flatMap(briefLines)];
    return (lines.length > 0 ? lines : [t('There is no inbox.', '没有收件箱。')])
      .map((line) => localize(line, language))
      .join('\n');
  },
});
