import { describe, expect, test, vi } from 'vitest';
import { Refusal } from '../../../server/src/core/errors';
import { t } from '../../../server/src/core/language';
import { checkTodos } from '../todoFamily';

test('a rule that throws is one finding, and all else goes on', async () => {
  const { findings } = await checkTodos({ 'a.todo.md': 'CRASH\nteh', 'b.todo.md': 'teh', 'not-ours.md': 'teh' });
  expect(findings()).toEqual(['core/internal-error a.todo.md:1', 'todo/typo a.todo.md:2', 'todo/typo b.todo.md:1']);
});

test('a file past a limit has that one finding', async () => {
  const { findings } = await checkTodos({ 'a.todo.md': `teh\n${'>'.repeat(300)}`, 'b.todo.md': 'teh\0' });
  expect(findings()).toEqual(['core/too-deep a.todo.md:2', 'core/unreadable b.todo.md:1']);
});

describe('fixing', () => {
  test('applies unsafe fixes only on request, and writes a file once in a pass', async () => {
    const { run, writer, read } = await checkTodos({ 'a.todo.md': '😀teh LOUD\r\nteh\n' });
    const edit = vi.spyOn(writer, 'edit');
    expect(await run.fix(writer, { unsafe: false })).toEqual({ applied: 2, refusals: [] });
    expect([read('a.todo.md'), edit.mock.calls.length]).toEqual(['😀the LOUD\r\nthe\n', 1]);
    await run.fix(writer, { unsafe: true });
    expect(read('a.todo.md')).toBe('😀the loud\r\nthe\n');
  });

  test('repeats until nothing changes, in the files that it creates too', async () => {
    const { run, writer, read, findings } = await checkTodos({ 'a.todo.md': `${'!'.repeat(99)} see b.todo.md` });
    await run.fix(writer, { unsafe: true });
    expect([read('a.todo.md'), read('b.todo.md'), findings()]).toEqual(['! see b.todo.md', 'the\n', []]);
  });

  test('stops at a fix that changes nothing', async () => {
    const { run, writer } = await checkTodos({ 'a.todo.md': 'STUCK' });
    const edit = vi.spyOn(writer, 'edit');
    await run.fix(writer, { unsafe: false });
    expect(edit).toHaveBeenCalledOnce();
  });

  test('gives up on a fix that never clears its finding', async () => {
    const { run, writer, read } = await checkTodos({ 'a.todo.md': 'GROW' });
    await run.fix(writer, { unsafe: false });
    expect(read('a.todo.md')).toBe(`GROW${'+'.repeat(10)}`);
  });

  test('computes its edits anew for a file that has changed since it was read', async () => {
    const { run, writer, read, content, path } = await checkTodos({ 'a.todo.md': 'teh' });
    content.set(path('a.todo.md'), Buffer.from('new text, teh'));
    await run.fix(writer, { unsafe: false });
    expect(read('a.todo.md')).toBe('new text, the');
  });

  test('goes on past a file that is refused, whose findings remain', async () => {
    const { run, writer, findings } = await checkTodos({ 'a.todo.md': 'teh', 'b.todo.md': 'teh' });
    const refusal = new Refusal('read-only', t('no', '不'));
    vi.spyOn(writer, 'edit').mockRejectedValueOnce(refusal);
    expect(await run.fix(writer, { unsafe: false })).toEqual({ applied: 1, refusals: [refusal] });
    expect(findings()).toEqual(['todo/typo a.todo.md:1']);
  });
});
