/** The commands that move one entry along: reply, close and hold. */
import { Type } from '@sinclair/typebox';
import { WrongCall } from '../../core/errors';
import { oneOf } from '../../core/json/schema';
import { localize, t, type Language } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import type { TextEdit } from '../../core/text/edits';
import type { CsfAction, CsfEntryJson, CsfRole } from '../api';
import { addMark } from '../inbox/blocks';
import { changeInbox } from '../inbox/change';
import { entryIn, locateBox, locateRoot, parseId } from '../inbox/locate';
import { newReply } from '../inbox/newReply';
import { owesVerdict, refuseIf, verdictRequired, whyFull, whyNot } from '../inbox/refusals';
import { isLastReply } from '../inbox/retries';
import { safeText } from '../inbox/userText';
import type { Root } from '../model/root';
import { limitOf } from '../model/settings';
import type { ContextFile } from '../model/syntax/contextFile';
import { setHold } from '../model/syntax/editing';
import type { Entry } from '../model/syntax/entry';
import { VERDICTS } from '../model/syntax/thread';
import { ownerItemId, tickOwnerItem } from '../tasks/ownerItems';
import { statusText } from '../wording';
import { AS, FORCE, ID, optionalFlag, optionalText, role, ROOT } from './parameters';

type Status = Pick<CsfEntryJson, 'id' | 'state' | 'turn'>;

const TARGET = { id: Type.String(), as: role, root: optionalText };

async function act(
  action: CsfAction,
  input: { readonly id: string; readonly as: CsfRole; readonly root?: string },
  call: OperationContext,
  edit: (entry: Entry, context: ContextFile, root: Root) => TextEdit[],
  /** Recognises a repeated call, and returns the edits still missing, even if the entry now refuses the action. */
  retry?: (entry: Entry, context: ContextFile) => TextEdit[] | undefined,
): Promise<Status> {
  const name = parseId(input.id);
  const root = await locateRoot(input.root, call);
  const after = await changeInbox(call, root, locateBox(call.files, root, name), (context) => {
    const entry = entryIn(context, name.number);
    const remaining = retry?.(entry, context);
    if (remaining) return { edits: remaining };
    refuseIf(whyNot(action, entry, input.as, context.box));
    return { edits: edit(entry, context, root) };
  });
  const { id, state, turn } = entryIn(after, name.number);
  return { id, state, turn: turn ?? null };
}

function format(status: Status, language: Language): string {
  const { en, zh } = statusText(status);
  return localize(t(`${status.id}: ${en}`, `${status.id}：${zh}`), language);
}

export const reply = defineOperation({
  name: 'inbox reply',
  tool: 'inbox_reply',
  summary: t(
    'Add a signed reply to a CSF entry. The recipient of an assign must give a verdict.',
    '为 CSF 条目追加署名回馈。assign 的收件人必须给出结论。',
  ),
  effect: 'writes',
  input: Type.Object({
    ...TARGET,
    verdict: Type.Optional(oneOf(VERDICTS)),
    text: Type.String(),
    close: optionalFlag,
    force: optionalFlag,
  }),
  parameters: {
    id: ID,
    as: AS,
    verdict: {
      description: t(
        'accepted as is (✅), with changes (⚠️), or not (❌)',
        '接受（✅）、有调整地接受（⚠️）或拒绝（❌）',
      ),
    },
    text: { description: t('the reply; it may have several lines', '回馈内容，可以有多行'), value: 'TEXT' },
    close: { description: t("also add this role's closing mark", '同时加上此角色的闭环标记') },
    force: {
      description: t("add it though it repeats the entry's last reply", '即使与条目的最后一条回馈相同，也照样追加'),
    },
    root: ROOT,
  },
  async run(input, call): Promise<Status & { readonly duplicate?: true }> {
    const { as: author, verdict } = input;
    if (input.text.trim() === '')
      throw new WrongCall(t('The reply is empty. Write some text.', '回馈为空。请写明回馈内容。'));
    const add = (entry: Entry, context: ContextFile): TextEdit[] => {
      const text = safeText(input.text, context.cast);
      if (!verdict && owesVerdict(entry, author)) throw verdictRequired(entry);
      const { edits, replied } = newReply(context, entry, { author, verdict, text });
      if (!input.close) return edits;
      refuseIf(whyNot('close', replied, author, context.box));
      return [...edits, addMark(entry, author)];
    };
    let duplicate = false;
    const status = await act('reply', input, call, add, (entry, context) => {
      duplicate = !input.force && isLastReply(entry, author, verdict, safeText(input.text, context.cast));
      if (!duplicate) return undefined;
      if (!input.close || entry.state === 'closed' || entry.standing.some(({ signer }) => signer === author)) return [];
      refuseIf(whyNot('close', entry, author, context.box));
      return [addMark(entry, author)];
    });
    return duplicate ? { ...status, duplicate } : status;
  },
  format(result, language) {
    const again = t('The reply was there already. ', '该回馈已存在，未重复写入。');
    return (result.duplicate ? localize(again, language) : '') + format(result, language);
  },
});

export const close = defineOperation({
  name: 'inbox close',
  tool: 'inbox_close',
  summary: t(
    "Add a role's closing mark to a CSF entry. It is closed once both parties have. Owner ticks an item, such as owner:2.",
    '为 CSF 条目加上某个角色的闭环标记。双方都加上后即闭环。Owner 可用它勾选事项，例如 owner:2。',
  ),
  effect: 'writes',
  input: Type.Object(TARGET),
  parameters: { id: ID, as: AS, root: ROOT },
  async run(input, call): Promise<Status> {
    const id = ownerItemId(input.id);
    if (id === undefined) return act('close', input, call, (entry) => [addMark(entry, input.as)]);
    await tickOwnerItem(id, input.as, await locateRoot(input.root, call), call);
    return { id, state: 'closed', turn: null };
  },
  format,
});

export const hold = defineOperation({
  name: 'inbox hold',
  tool: 'inbox_hold',
  summary: t(
    'Freeze a CSF entry, so that it does not count as active, or release it.',
    '挂起 CSF 条目，使其不计入活跃条目；或解除挂起。',
  ),
  effect: 'writes',
  input: Type.Object({ ...TARGET, release: optionalFlag, force: optionalFlag }),
  parameters: {
    id: ID,
    as: AS,
    release: { description: t('make it active again', '解除挂起') },
    force: FORCE,
    root: ROOT,
  },
  run: (input, call) =>
    act(input.release ? 'release' : 'hold', input, call, (entry, context, root) => {
      const edit = setHold(entry, !input.release);
      const becomesActive = edit && input.release && entry.type !== 'heads-up';
      if (becomesActive && !input.force) refuseIf(whyFull(context, limitOf(call.files, root.folder)));
      return edit ? [edit] : [];
    }),
  format,
});
