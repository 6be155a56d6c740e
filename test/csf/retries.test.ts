import { expect, test } from 'vitest';
import { workspace } from '../support/workspace';

const INBOX = '# 上下文\r\n\r\n## §收件箱\r\n';

function project() {
  const ws = workspace({ 'cos-context.md': INBOX, 'dev-context.md': INBOX });
  return {
    ws,
    send: (body: string, ...flags: string[]) =>
      ws.json('inbox', 'send', '--as', 'cos', '--subject', '导出改为分页', '--body', body, ...flags),
    reply: (role: string, text: string, ...flags: string[]) =>
      ws.json('inbox', 'reply', 'dev:1', '--as', role, '--text', text, ...flags),
  };
}

test('a send that is repeated adds nothing, even to a full box, unless it differs or is forced', async () => {
  const { ws, send } = project();
  const body = '每页 200 行。\n\n- 含表头';
  const first = await send(body);
  expect(first).toMatchObject({ id: 'dev:1' });
  expect(await send('每页 200 行。')).toMatchObject({ id: 'dev:2' });
  expect(await send(body, '--type', 'notice')).toMatchObject({ id: 'dev:3' });
  for (let number = 4; number <= 10; number++) await send(`第 ${number} 条`);
  const before = ws.read('dev-context.md');
  expect((await send('第 11 条')).error.code).toBe('inbox-full');
  expect(await send(body)).toEqual({ ...first, duplicate: true });
  expect(ws.read('dev-context.md')).toBe(before);
  expect(await send(body, '--force')).toMatchObject({ id: 'dev:11' });
});

test.each([
  ['answered', ['ok'], 'dev:1'],
  ['rejected', ['rejected'], 'dev:2'],
  ['closed', ['ok', '--close'], 'dev:2'],
])('the words of an entry that was %s', async (state, flags, id) => {
  const { ws, send, reply } = project();
  await send('每页 200 行。');
  await reply('dev', '看过了。', '--verdict', ...flags);
  if (state === 'closed') await ws.run('inbox', 'close', 'dev:1', '--as', 'cos');
  expect(await send('每页 200 行。')).toMatchObject({ id });
});

test('an item for Owner is repeated only once it is ticked', async () => {
  const { ws, send } = project();
  const first = await send('请定夺。\n今天。', '--to', 'owner');
  expect(await send('请定夺。\n今天。', '--to', 'owner')).toEqual({ ...first, duplicate: true });
  expect(await send('请定夺。', '--to', 'owner')).not.toHaveProperty('duplicate');
  await ws.run('inbox', 'close', 'owner:1', '--as', 'owner');
  expect(await send('请定夺。\n今天。', '--to', 'owner')).not.toHaveProperty('duplicate');
});

test('the last reply is not repeated, though its retry may still close; an earlier one is', async () => {
  const { ws, send, reply } = project();
  await send('每页 200 行。');
  const ok = ['dev', '好。\n已改。', '--verdict', 'ok'] as const;
  expect(await reply(...ok)).toMatchObject({ state: 'answered' });
  expect(await reply('cos', '谢谢。')).not.toHaveProperty('duplicate');
  expect(await reply(...ok)).not.toHaveProperty('duplicate');
  expect(await reply(...ok, '--force')).not.toHaveProperty('duplicate');
  expect(await reply(...ok, '--close')).toMatchObject({ state: 'closing', duplicate: true });
  await ws.run('inbox', 'close', 'dev:1', '--as', 'cos');
  const before = ws.read('dev-context.md');
  expect(await reply(...ok, '--close')).toMatchObject({ state: 'closed', duplicate: true });
  expect(ws.read('dev-context.md')).toBe(before);
  expect(before.match(/已改/g)).toHaveLength(3);
});
