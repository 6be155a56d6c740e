/** The commands that move a task along. Each step is one role's, so Owner is not asked whom to act for. */
import { t, type CsfTaskChoice, type CsfTaskStep, type CsfTaskTarget, type Text } from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, choose, chooseRoot, nothingToDo } from './choices';
import type { Composer } from './composer';
import { textCall } from './composition';
import { mustForce, runInRoot } from './run';

const NOTHING: Readonly<Record<CsfTaskStep, Text>> = {
  done: t('No task is ready to be marked done.', '没有可以标为完成的任务。'),
  accept: t('No task awaits acceptance.', '没有待验收的任务。'),
  reject: t('No task awaits acceptance.', '没有待验收的任务。'),
};

/** The task that was clicked. From the palette, it asks for a task on which the step is possible. */
async function chooseTask(
  host: Host,
  step: CsfTaskStep,
  target?: CsfTaskTarget,
): Promise<{ root: string; task: CsfTaskChoice }> {
  if (actingRole() === (step === 'done' ? 'cos' : 'dev')) {
    throw nothingToDo(
      host,
      step === 'done'
        ? t(
            'Only Dev marks a task as done, and this window acts as CoS.',
            '只有 Dev 可以把任务标为完成，而此窗口的角色是 CoS。',
          )
        : t(
            'Only CoS accepts or rejects a task, and this window acts as Dev.',
            '只有 CoS 可以验收或退回任务，而此窗口的角色是 Dev。',
          ),
    );
  }
  const root = target?.root ?? (await chooseRoot(host)).root;
  const tasks = (await host.lookup('csf.tasks', { root })).filter(({ title, steps }) =>
    target?.task === undefined ? steps.includes(step) : title === target.task,
  );
  const [first] = tasks;
  if (!first) throw nothingToDo(host, NOTHING[step]);
  if (target?.task !== undefined) return { root, task: first };
  const choices = tasks.map((value) => ({ value, label: value.title }));
  return { root, task: await choose(host, t('Which task?', '选择任务'), choices) };
}

export async function doneTask(host: Host, composer: Composer, target?: CsfTaskTarget): Promise<void> {
  const { root, task } = await chooseTask(host, 'done', target);
  const force = await mustForce(host, root, 'cos');
  composer.compose({
    title: t(`Mark ${task.title} done, and ask CoS to accept it`, `把 ${task.title} 标为完成，并向 CoS 求验`),
    placeholder: t('What was done, and how to verify it (optional)', '做了什么，如何验证（可不填）'),
    call: textCall(root, 'progress done', { key: task.title, as: 'dev', force }, 'body'),
  });
}

export async function acceptTask(host: Host, composer: Composer, target?: CsfTaskTarget): Promise<void> {
  const { root, task } = await chooseTask(host, 'accept', target);
  if (task.isAccepted)
    return void (await runInRoot(host, root, 'progress accept', { key: task.title, as: 'cos', text: '' }));
  const verdict = await choose<'ok' | 'changed'>(
    host,
    t(`How is ${task.title} accepted?`, `${task.title} 的验收结论`),
    [
      { value: 'ok', label: t('✅ As it is', '✅ 接受') },
      { value: 'changed', label: t('⚠️ With changes or conditions', '⚠️ 有调整或有条件地接受') },
    ],
  );
  composer.compose({
    title: t(`Accept ${task.title} as CoS`, `以 CoS 的名义验收 ${task.title}`),
    placeholder: t('What was checked', '验了什么'),
    call: textCall(root, 'progress accept', { key: task.title, as: 'cos', verdict }, 'text'),
  });
}

export async function rejectTask(host: Host, composer: Composer, target?: CsfTaskTarget): Promise<void> {
  const { root, task } = await chooseTask(host, 'reject', target);
  composer.compose({
    title: t(`Reject ${task.title} as CoS`, `以 CoS 的名义退回 ${task.title}`),
    placeholder: t('What Dev must change', '需要 Dev 修改什么'),
    call: textCall(root, 'progress reject', { key: task.title, as: 'cos' }, 'text'),
  });
}

export async function openBrief(host: Host, { root, task }: CsfTaskTarget): Promise<void> {
  const brief = (await host.lookup('csf.tasks', { root })).find(({ title }) => title === task)?.brief;
  if (!brief) throw nothingToDo(host, t('The brief is no longer there.', '任务书已不存在。'));
  await host.open(brief);
}

export async function tickOwnerItem(host: Host, { root, id = '' }: CsfTaskTarget): Promise<void> {
  await runInRoot(host, root, 'inbox close', { id, as: 'owner' });
}
