import { t, type CsfRole, type CsfRootChoice, type CsfTarget, type CsfType } from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, choose, chooseRoot, nothingToDo, ROLE_NAMES, ROLES, type Choice } from './choices';
import type { Composer } from './composer';
import { runInRoot } from './run';

interface Route {
  readonly as: CsfRole;
  readonly to: CsfRole;
}

const ACCEPTANCE_ROUTE: Route = { as: 'dev', to: 'cos' };

const TYPES: readonly Choice<CsfType>[] = [
  {
    value: 'assign',
    label: 'assign',
    description: t('Work, a question or a report; it needs a verdict', '任务、提问或报告，需要对方给出结论'),
  },
  { value: 'notice', label: 'notice', description: t('A finding that blocks nothing', '不阻塞工作的发现') },
  { value: 'heads-up', label: 'heads-up', description: t('For information', '知会') },
];
const ACCEPTANCE: Choice<'acceptance'> = {
  value: 'acceptance',
  label: t('acceptance request', '求验'),
  description: t('Ask CoS to accept finished work', '请 CoS 验收已完成的工作'),
};

function routeName({ as: from, to }: Route): string {
  return `${ROLE_NAMES[from]}→${ROLE_NAMES[to]}`;
}

/** One question settles both whom Owner acts for and who receives. */
async function chooseRoute(host: Host, { boxes }: CsfRootChoice, target?: CsfTarget): Promise<Route> {
  const role = actingRole();
  const recipients: readonly CsfRole[] = target?.box && target.box !== role ? [target.box] : [...boxes, 'owner'];
  const routes = recipients.flatMap((to) =>
    (role === 'owner' ? ROLES : [role]).filter((from) => from !== to).map((from) => ({ as: from, to })),
  );
  const [first, second] = routes;
  if (!first) throw nothingToDo(host, t('There is no inbox to send to.', '没有可发送的收件箱。'));
  if (!second) return first;
  const betweenAgents = ({ as: from, to }: Route): number => Number(from !== 'owner' && to !== 'owner');
  const choices = routes
    .toSorted((a, b) => betweenAgents(b) - betweenAgents(a))
    .map((value) => ({ value, label: routeName(value) }));
  return choose(host, t('From whom to whom?', '由谁发给谁？'), choices);
}

export async function send(host: Host, composer: Composer, target?: CsfTarget): Promise<void> {
  const root = await chooseRoot(host, target);
  const isAcceptance = target?.acceptance !== undefined;
  const route = isAcceptance ? ACCEPTANCE_ROUTE : await chooseRoute(host, root, target);
  const name = routeName(route);
  const kinds: readonly Choice<CsfType | 'acceptance'>[] =
    name === routeName(ACCEPTANCE_ROUTE) ? [...TYPES, ACCEPTANCE] : TYPES;
  const kind = isAcceptance ? 'acceptance' : await choose(host, t('What kind of entry?', '选择条目类型'), kinds);

  const title = t(`Send ${name}`, `发送 ${name}`);
  const subjectKey = `subject ${name} ${root.root}`;
  const bodyKey = `body ${name} ${root.root}`;
  const question =
    kind === 'acceptance'
      ? t('The finished work, such as T2', '已完成的节点，例如 T2')
      : t('The subject, in one line', '主题，只写一行');
  const line = target?.acceptance ?? (await composer.askLine(subjectKey, title, question));
  const heading = kind === 'acceptance' ? { acceptance: line } : { type: kind, subject: line };
  const isBodyOptional = kind === 'acceptance' || kind === 'heads-up';
  composer.compose({
    key: bodyKey,
    title,
    placeholder: isBodyOptional ? t('The body, if any', '正文，可以留空') : t('The body', '正文'),
    async submit(body) {
      if (!isBodyOptional && body.trim() === '')
        throw new Error(host.say(t('This entry needs a body.', '此条目需要正文。')));
      await runInRoot(host, root.root, 'inbox send', { ...route, ...heading, body });
      composer.forget(subjectKey);
    },
  });
}
