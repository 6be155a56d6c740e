/**
 * Takes a task one step on. The Dev context stays locked while CoS's inbox is written, and every refusal comes before
 * either write. The inbox goes first, so that after a crash the row is still in the state that the step starts from.
 */
import { WrongCall } from '../../core/errors';
import { refuseReadOnly } from '../../core/files/diskWriter';
import { t } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import type { TextEdit } from '../../core/text/edits';
import type { CsfTaskState, CsfTaskStep, CsfVerdict } from '../api';
import { acceptanceSubject, addMark } from '../inbox/blocks';
import { changeInbox, preview, type Change } from '../inbox/change';
import { newEntry } from '../inbox/newEntry';
import { newReply } from '../inbox/newReply';
import { refuseIf, whyFull, whyNot, whyNotWritable } from '../inbox/refusals';
import { safeText } from '../inbox/userText';
import { highestCommitted } from '../model/history';
import { nextNumber } from '../model/numbering';
import { tasksIn, type Task } from '../model/progress';
import type { Root } from '../model/root';
import { newestLogNumber } from '../model/sessions';
import { castOf, limitOf } from '../model/settings';
import { parseContext, type ContextFile } from '../model/syntax/contextFile';
import type { Entry } from '../model/syntax/entry';
import { VERDICT_SIGNS } from '../model/syntax/thread';
import { isAccepted, isAnswerable, isPending, requestsFor, shortNameOf, type Request } from './requests';
import { markEdits, taskNamed, taskNotFound, whyNoStep } from './steps';

export interface Order {
  readonly step: CsfTaskStep;
  readonly key: string;
  /** Dev's report, or CoS's reply. */
  readonly text: string;
  /** CoS's verdict, when it accepts or rejects. */
  readonly verdict?: CsfVerdict;
  readonly force?: boolean;
}

export interface Advanced {
  readonly key: string;
  readonly state: CsfTaskState;
  readonly request: string | null;
}

interface Situation {
  readonly call: OperationContext;
  readonly root: Root;
  readonly order: Order;
  readonly cos: ContextFile;
  readonly dev: ContextFile;
  readonly task: Task;
  readonly request: Request | undefined;
}

/** The changes to CoS's inbox and to Dev's, and the request that the row has afterwards. */
interface Messages {
  readonly toCos?: Change;
  readonly toDev?: Change;
  readonly request: string | null;
}

function says({ lines }: Entry, text: string): boolean {
  return lines
    .map((line) => line.text)
    .join('\n')
    .includes(text);
}

function askForAcceptance({ call: { files }, root, order, cos, dev, task, request }: Situation): Messages {
  if (request && isPending(request)) {
    const { entry } = request;
    const edits = says(entry, order.text) ? [] : newReply(cos, entry, { author: 'dev', text: order.text }).edits;
    return { toCos: { edits }, request: entry.id };
  }
  if (!order.force) refuseIf(whyFull(cos, limitOf(files, root.folder)));
  const number = nextNumber(files, root, cos);
  const subject = acceptanceSubject(shortNameOf(task, tasksIn(dev)));
  const toCos = newEntry(cos, number, { type: 'assign', from: 'dev', to: 'cos', subject }, order.text);
  return { toCos, request: `cos:${number}` };
}

function answer({ order: { step, verdict, text }, cos }: Situation, entry: Entry): TextEdit[] {
  // Once Dev has answered a rejection, the same words are a new rejection and not a retry.
  const isAnswered = step === 'reject' && entry.replies.at(-1)?.author !== 'cos';
  const isRepeated = text === '' || (entry.verdict === verdict && !isAnswered && says(entry, text));
  const { edits, replied } = isRepeated
    ? { edits: [], replied: entry }
    : newReply(cos, entry, { author: 'cos', verdict, text });
  const isMarkDue = step === 'accept' && !whyNot('close', replied, 'cos', 'cos');
  return isMarkDue ? [...edits, addMark(entry, 'cos')] : edits;
}

function giveVerdict(situation: Situation): Messages {
  const { call, root, order, dev, task, request } = situation;
  const id = request?.entry.id ?? null;
  const isOnlyMarkMissing = order.step === 'accept' && isAccepted(request);
  if (order.text === '' && !isOnlyMarkMissing)
    throw new WrongCall(
      t('The reply is empty. Say what you checked, or what is wrong.', '回馈为空。请写明验了什么，或哪里不对。'),
    );
  if (request && isAnswerable(request)) return { toCos: { edits: answer(situation, request.entry) }, request: id };
  if (isOnlyMarkMissing) return { request: id };
  // There is no request to reply to, and Dev must still learn the verdict.
  refuseIf(whyNotWritable(dev));
  const outcome = order.step === 'accept' ? '验收通过' : '验收未通过';
  const subject = `${VERDICT_SIGNS[order.verdict ?? 'ok']} 节点 ${shortNameOf(task, tasksIn(dev))} ${outcome}`;
  const heading = { type: 'heads-up', from: 'cos', to: 'dev', subject } as const;
  return { toDev: newEntry(dev, nextNumber(call.files, root, dev), heading, order.text), request: id };
}

export async function advance(given: Order, root: Root, call: OperationContext): Promise<Advanced> {
  const { files, writer } = call;
  const path = root.contexts.dev;
  const cast = castOf(files, root.folder);
  const order = { ...given, text: safeText(given.text, cast) };
  const digits = order.step === 'done' ? newestLogNumber(files, root, 'dev') : undefined;
  // Git is asked before the locks are taken, so that the other window does not wait for it.
  if (order.step === 'done' && root.contexts.cos) highestCommitted(files, root.contexts.cos);
  let advanced: Advanced | undefined;
  if (path !== undefined) {
    await writer.edit(path, async (file) => {
      const dev = parseContext(file, 'dev', cast);
      if (dev.damage) refuseIf(whyNotWritable(dev));
      const tasks = tasksIn(dev);
      const task = taskNamed(order.key, tasks);
      refuseReadOnly(path);
      let edits: TextEdit[] = [];
      await changeInbox(call, root, 'cos', (cos) => {
        const request = requestsFor(tasks, files, root, cos).get(task);
        refuseIf(whyNoStep(order.step, task, request));
        const situation = { call, root, order, cos, dev, task, request };
        const {
          toCos,
          toDev,
          request: id,
        } = order.step === 'done' ? askForAcceptance(situation) : giveVerdict(situation);
        edits = [...markEdits(file, task, order.step, digits && `devlog-${digits}`), ...(toDev?.edits ?? [])];
        const after = tasksIn(preview(dev, { edits, gain: toDev?.gain }))[tasks.indexOf(task)] ?? task;
        advanced = { key: task.key, state: after.state, request: id };
        return toCos ?? { edits: [] };
      });
      return edits;
    });
  }
  if (!advanced) throw taskNotFound(order.key, []);
  return advanced;
}
