import { Type } from '@sinclair/typebox';
import { oneOf } from '../../core/json/schema';
import { listOf, localize, t, type Text } from '../../core/language';
import { defineOperation } from '../../core/operation';
import type { CsfBox } from '../api';
import { locateRoot, readableBoxes } from '../inbox/locate';
import { countsOf, type Counts } from '../inbox/summaries';
import { nextTask } from '../model/progress';
import { contextOf, workspacePath } from '../model/root';
import { limitOf } from '../model/settings';
import { ownerItemsAt } from '../model/workspaceFiles';
import { BOXES, nameOf } from '../upstream/roles';
import { AS, optionalText, ROOT } from './parameters';

interface Brief extends Counts {
  readonly role: CsfBox;
  readonly limit: number;
  readonly yourTurn: readonly string[];
  readonly nextTask: string | null;
}

function briefLine({ role, active, limit, held, toSweep, yourTurn }: Brief): Text {
  const turns = yourTurn.length > 0 ? listOf(yourTurn) : t('none', '无');
  return t(
    `Inbox (${nameOf(role)}): ${active}/${limit} active, ${held} held, ${toSweep} to sweep; your turn: ${turns.en}`,
    `收件箱（${nameOf(role)}）：活跃 ${active}/${limit}，挂起 ${held}，待清理 ${toSweep}；轮到你：${turns.zh}`,
  );
}

export const brief = defineOperation({
  name: 'inbox brief',
  tool: 'inbox_brief',
  summary: t(
    "Sum up a role's inbox for the opening of a session: its counts, and what waits for it.",
    '为开局概述某个角色的收件箱：各项计数，以及轮到它的条目。',
  ),
  effect: 'reads',
  input: Type.Object({ as: Type.Optional(oneOf(BOXES)), root: optionalText }),
  parameters: {
    as: {
      ...AS,
      description: t(
        'the role to brief; by default each that has an inbox',
        '为哪个角色概述；默认为每个有收件箱的角色',
      ),
    },
    root: ROOT,
  },
  async run(input, call) {
    const { files } = call;
    const root = await locateRoot(input.root, call);
    const boxes = readableBoxes(files, root);
    const waiting = boxes.flatMap(({ entries }) => entries).filter(({ state }) => state !== 'closed');
    const briefs = (input.as ? [input.as] : boxes.map(({ box }) => box)).map((role): Brief => {
      const context = contextOf(files, root, role);
      const { active, held, toSweep } = countsOf(context);
      const yourTurn = waiting.filter(({ turn }) => turn === role).map(({ id }) => id);
      const task = role === 'dev' ? nextTask(context) : undefined;
      return { role, active, limit: limitOf(files, root.folder), held, toSweep, yourTurn, nextTask: task ?? null };
    });
    return { briefs, ownerItems: ownerItemsAt(files, workspacePath(files, root, 'owner')).length };
  },
  format({ briefs }, language) {
    const lines = briefs.length > 0 ? briefs.map(briefLine) : [t('There is no inbox.', '没有收件箱。')];
    return lines.map((line) => localize(line, language)).join('\n');
  },
});
