/** What each event does to the conversation, and what it tells the model. */
import { mayBeGuarded, realPath, type HookEvent, type Layout, type WrapUpItem } from '../service/agents';
import { canonical, t } from '../service/basics';
import type { Engine } from './engine';
import type { HookInput } from './input';
import type { Entry } from './ledger';
import type { Conversation } from './record';
import { survey } from './survey';
import { Answer, SIGNATURE } from './wording';

export interface Call {
  readonly conversation: Conversation;
  readonly engine: Engine;
  readonly input: HookInput;
  /** False when the host would drop an answer to a prompt. */
  readonly showsPromptAnswers: boolean;
}

/** The text for the model: at `before` the reason to deny, and at `stop` the reason to go on. */
type Handler = (call: Call) => Promise<string | undefined>;

function isOwnError({ isError, isHidden, standing }: Entry): boolean {
  return isError && !isHidden && standing !== 'others';
}

function entriesOf({ checks, roleCheck }: Conversation): Entry[] {
  return [...Object.values(checks), ...(roleCheck ? [roleCheck] : [])].flatMap(({ entries }) => entries);
}

async function addBrief(answer: Answer, { conversation: { role }, engine }: Call, layout: Layout): Promise<void> {
  const family = role && (await engine.roleFamily(layout));
  if (family) answer.brief(role, await family.roles.brief(role, family.context));
}

/** Empty unless a wrap-up is asked for. */
async function wrapUpItems({ conversation, engine }: Call, layout: Layout): Promise<readonly WrapUpItem[]> {
  const { role, wrapUp, snapshot } = conversation;
  const family = role && wrapUp && (await engine.roleFamily(layout));
  return family
    ? family.roles.wrapUp(role, snapshot, entriesOf(conversation).filter(isOwnError).length, family.context)
    : [];
}

async function addOwed(answer: Answer, call: Call, layout: Layout): Promise<void> {
  const { owed } = call.conversation;
  call.conversation.owed = undefined;
  if (owed === 'brief') await addBrief(answer, call, layout);
  const items = owed === 'wrap-up' ? await wrapUpItems(call, layout) : [];
  if (items.length > 0) answer.wrapUp(items);
}

const start: Handler = async (call) => {
  const { conversation, engine } = call;
  conversation.isInCall = false;
  const { layout, wanted } = await survey(conversation, engine, { isOwn: false, wants: () => true });
  const families = await engine.families(layout);
  if (families.length === 0) return undefined;
  const findings = wanted.map(({ finding }) => finding).filter(({ isFromRoleCheck }) => !isFromRoleCheck);
  const answer = new Answer(engine, conversation.role);
  answer.overview(families, findings.filter(({ severity }) => severity === 'error').length);
  await addBrief(answer, call, layout);
  const heading = t('These statements are stale. Believe the repository, not them.', '以下陈述已过时，请以仓库为准。');
  return answer.findings(
    heading,
    findings.filter(({ isFalseClaim }) => isFalseClaim),
  ).text;
};

const prompt: Handler = async (call) => {
  const { conversation, engine, input } = call;
  // A call that failed or was refused may have had no `after`, and the user has been at work since.
  conversation.isInCall = false;
  const { layout } = await survey(conversation, engine, { isOwn: false });
  if (input.prompt.includes(SIGNATURE)) return undefined;
  conversation.wrapUp = undefined;
  const words = input.prompt.normalize('NFKC').toLowerCase();
  if (!conversation.promptWords?.some((word) => words.includes(word))) return undefined;
  const family = await engine.roleFamily(layout);
  const named = conversation.role ? undefined : family?.roles.namedIn(input.prompt, family.context);
  if (conversation.role && family?.roles.asksForWrapUp(input.prompt)) {
    conversation.wrapUp = [];
    conversation.owed = 'wrap-up';
  }
  if (named) {
    conversation.role = named;
    conversation.owed = 'brief';
    await survey(conversation, engine, { isOwn: false });
  }
  if (!call.showsPromptAnswers) return undefined;
  const answer = new Answer(engine, conversation.role);
  await addOwed(answer, call, layout);
  for (const { support, context } of await engine.families(layout)) {
    const text = await support.answer?.(input.prompt, context);
    if (text !== undefined) answer.quotation(text);
  }
  return answer.text;
};

async function denial(
  { conversation: { role, roleCheck }, engine, input }: Call,
  layout: Layout,
): Promise<string | undefined> {
  const targets = input.targets
    .map(({ access, path }) => ({ access, path: realPath(canonical(path, engine.cwd)) }))
    .filter(({ access, path }) => roleCheck && mayBeGuarded(roleCheck.guarded, access, path));
  const family = role && targets.length > 0 && (await engine.roleFamily(layout));
  if (!family) return undefined;
  const guard = family.roles.guard(role, family.context);
  const [reason] = targets.flatMap(({ access, path }) => guard(access, path) ?? []);
  return reason && new Answer(engine, role).say(reason).text;
}

const before: Handler = async (call) => {
  const { conversation, engine } = call;
  // While an earlier call is still running, what has changed is left for its `after`.
  const running = conversation.isInCall && !conversation.timeouts && (!conversation.role || conversation.roleCheck);
  const layout = (running && conversation.layout) || (await survey(conversation, engine, { isOwn: false })).layout;
  const reason = await denial(call, layout);
  if (reason === undefined) conversation.isInCall = true;
  return reason;
};

const after: Handler = async (call) => {
  const { conversation, engine } = call;
  conversation.isInCall = false;
  const { layout, wanted } = await survey(conversation, engine, {
    isOwn: true,
    wants: ({ standing }) => standing === 'untold',
  });
  for (const { entry } of wanted) entry.standing = 'told';
  const answer = new Answer(engine, conversation.role);
  await addOwed(answer, call, layout);
  const heading = t(
    'Your changes brought these findings. Mend them before you go on.',
    '你的改动带来了以下问题，请先修复再继续。',
  );
  return answer.findings(
    heading,
    wanted.map(({ finding }) => finding),
  ).text;
};

const stop: Handler = async (call) => {
  const { conversation, engine, input } = call;
  const isOwn = conversation.isInCall === true;
  conversation.isInCall = false;
  const wants = (entry: Entry): boolean => input.mayBlock && isOwnError(entry) && entry.standing !== 'blocked';
  const { layout, wanted } = await survey(conversation, engine, { isOwn, wants });
  if (!input.mayBlock) return undefined;
  for (const { entry } of wanted) entry.standing = 'blocked';
  const answer = new Answer(engine, conversation.role);
  const open = (await wrapUpItems(call, layout)).filter(({ done }) => !done);
  const fresh = open.map(({ item }) => item).filter((item) => !conversation.wrapUp?.includes(item));
  conversation.wrapUp?.push(...fresh);
  if (fresh.length > 0) answer.wrapUp(open);
  const heading = t(
    'Errors that you brought still stand. Mend them before you stop, or tell the user why they must stay.',
    '你带来的错误仍未修复。请修复后再结束，或向用户说明必须保留的原因。',
  );
  return answer.findings(
    heading,
    wanted.map(({ finding }) => finding),
  ).text;
};

export const HANDLERS: Readonly<Record<HookEvent, Handler>> = { start, prompt, before, after, stop };
