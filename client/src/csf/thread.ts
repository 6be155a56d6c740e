/** The commands that move an entry along. */
import { t, type CsfEntryChoice, type CsfTarget, type CsfVerdict } from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, choose, chooseEntry, chooseRole, chooseRoot, ROLE_NAMES, type Choice } from './choices';
import type { Composer } from './composer';
import { runInRoot } from './run';

interface Answer {
  readonly verdict?: CsfVerdict;
  readonly close?: boolean;
}

const VERDICTS: readonly Choice<Answer>[] = [
  { value: { verdict: 'ok' }, label: t('✅ Accept', '✅ 接受') },
  { value: { verdict: 'changed' }, label: t('⚠️ Accept with changes', '⚠️ 有调整地接受') },
  { value: { verdict: 'rejected' }, label: t('❌ Reject', '❌ 拒绝') },
  { value: { verdict: 'ok', close: true }, label: t('✅ Accept and close', '✅ 接受并闭环') },
];
const NO_VERDICT: Choice<Answer> = { value: {}, label: t('Reply with no verdict', '不带结论的回馈') };

/** Only the recipient's verdict counts. */
async function chooseAnswer(host: Host, { to, owesVerdict }: CsfEntryChoice, role: string): Promise<Answer> {
  return role === to
    ? choose(host, t('What is the verdict?', '选择结论'), owesVerdict ? VERDICTS : [NO_VERDICT, ...VERDICTS])
    : {};
}

export async function reply(host: Host, composer: Composer, target?: CsfTarget): Promise<void> {
  const { root, entry } = await chooseEntry(host, 'reply', target);
  const role = await chooseRole(host, entry.actors, entry.turn);
  const answer = await chooseAnswer(host, entry, role);
  composer.compose({
    key: `reply ${entry.id} ${root}`,
    title: t(`Reply to ${entry.id} as ${ROLE_NAMES[role]}`, `以 ${ROLE_NAMES[role]} 的名义回馈 ${entry.id}`),
    placeholder: t('The reply', '回馈内容'),
    async submit(text) {
      if (text.trim() === '') throw new Error(host.say(t('A reply needs some text.', '回馈不能为空。')));
      await runInRoot(host, root, 'inbox reply', { id: entry.id, as: role, text, ...answer });
    },
  });
}

export async function close(host: Host, target?: CsfTarget): Promise<void> {
  const { root, entry } = await chooseEntry(host, 'close', target);
  await runInRoot(host, root, 'inbox close', { id: entry.id, as: await chooseRole(host, entry.actors, entry.turn) });
}

/** Any role may, and no name is written, so Owner is not asked for one. */
export async function hold(host: Host, action: 'hold' | 'release', target?: CsfTarget): Promise<void> {
  const { root, entry } = await chooseEntry(host, action, target);
  await runInRoot(host, root, 'inbox hold', { id: entry.id, as: actingRole(), release: action === 'release' });
}

export async function sweep(host: Host, target?: CsfTarget): Promise<void> {
  const { root, boxes } = await chooseRoot(host, target);
  const role = await chooseRole(host, target?.box ? [target.box] : boxes);
  // Without an id, the operation sweeps the role's own box, which may not be the one that was clicked.
  if (target?.box && target.id === undefined && target.box !== role) {
    const owner = ROLE_NAMES[target.box];
    throw new Error(host.say(t(`Only ${owner} sweeps this inbox.`, `只有 ${owner} 可以清理这个收件箱。`)));
  }
  await runInRoot(host, root, 'inbox sweep', { as: role, ids: target?.id === undefined ? [] : [target.id] });
}
