import * as vscode from 'vscode';
import {
  t,
  type Text,
  type CsfRole,
  type CsfRootChoice,
  type CsfTarget,
  type CsfType,
} from '../../../server/src/protocol';
import type { Host } from '../host';
import { actingRole, choose, chooseRoot, nothingToDo, ROLE_NAMES, type Choice } from './choices';
import type { Composer } from './composer';
import { textCall } from './composition';
import { mustForce } from './run';
import { refuseIfDamaged } from './showFix';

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

/** Asks for sender and recipient in one question, which also settles whom Owner acts for. */
async function chooseRoute(host: Host, { root, boxes, roles }: CsfRootChoice, target?: CsfTarget): Promise<Route> {
  const role = actingRole();
  const recipients: readonly CsfRole[] = target?.box && target.box !== role ? [target.box] : [...boxes, 'owner'];
  const routes = recipients.flatMap((to) =>
    (role === 'owner' ? roles : [role]).filter((from) => from !== to).map((from) => ({ as: from, to })),
  );
  if (!roles.includes(role)) {
    const name = ROLE_NAMES[role];
    const change = t('Change the Role', '更改角色');
    void host
      .notify(
        'info',
        t(
          `This project has no ${name}, and this window acts as ${name}.`,
          `此项目没有 ${name}，而此窗口的角色是 ${name}。`,
        ),
        change,
      )
      .then(
        (pressed) =>
          pressed && vscode.commands.executeCommand('workbench.action.openSettings', 'agentContracts.csf.role'),
      );
    throw new vscode.CancellationError();
  }
  if (routes.length === 0) throw nothingToDo(host, t('There is no inbox to send to.', '没有可发送的收件箱。'));
  const full = (await host.lookup('csf.inboxes', { root })).filter(({ active, limit }) => active.length >= limit);
  const warningFor = ({ to }: Route): Text | undefined =>
    full.some(({ box }) => box === to) ? t('the inbox is full', '收件箱已满') : undefined;
  const betweenAgents = ({ as: from, to }: Route): number => Number(from !== 'owner' && to !== 'owner');
  const choices = routes
    .toSorted((a, b) => betweenAgents(b) - betweenAgents(a))
    .map((value) => ({ value, label: routeName(value), description: warningFor(value) }));
  return choose(host, t('From whom to whom?', '由谁发给谁？'), choices);
}

export async function send(host: Host, composer: Composer, target?: CsfTarget): Promise<void> {
  const root = await chooseRoot(host, target);
  const route = await chooseRoute(host, root, target);
  if (route.to !== 'owner') await refuseIfDamaged(host, root.root, route.to);
  const name = routeName(route);
  const kinds: readonly Choice<CsfType | 'acceptance'>[] =
    name === routeName(ACCEPTANCE_ROUTE) ? [...TYPES, ACCEPTANCE] : TYPES;
  const kind = await choose(host, t('What kind of entry?', '选择条目类型'), kinds);

  // A heads-up is not active, so it passes a full inbox.
  const force = route.to !== 'owner' && kind !== 'heads-up' && (await mustForce(host, root.root, route.to));

  const question =
    kind === 'acceptance'
      ? t('The finished work, such as T2', '已完成的节点，例如 T2')
      : t('The subject, in one line', '主题，只写一行');
  const line = await composer.askLine(t(`Send ${name}`, `发送 ${name}`), question);
  const heading = kind === 'acceptance' ? { acceptance: line } : { type: kind, subject: line };
  const isBodyOptional = kind === 'acceptance' || kind === 'heads-up';
  composer.compose({
    title: t(`Send ${name}: ${line}`, `发送 ${name}：${line}`),
    placeholder: isBodyOptional ? t('The body, if any', '正文，可以留空') : t('The body', '正文'),
    ifEmpty: isBodyOptional ? undefined : t('This entry needs a body.', '此条目需要正文。'),
    call: textCall(root.root, 'inbox send', { ...route, ...heading, force }, 'body'),
  });
}
