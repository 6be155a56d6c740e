import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { diskWriter } from '../../../server/src/core/files/diskWriter';
import { append } from '../../../server/src/core/text/edits';
import { DECLARES_GB18030, ROOT, workspace } from '../../support/workspace';

const addLine = (path: string, line = 'new', options = {}) =>
  diskWriter.edit(path, (file) => [append(file, `${line}\n`)], options);

describe('edit', () => {
  test.each(['utf-8', 'utf-16le', 'utf-16be', 'gb18030'])(
    'keeps %s, the mark, the line ends and the mode',
    async (encoding) => {
      const { path, root } = workspace({ a: iconv.encode('\uFEFF旧😀\r\n', encoding), ...DECLARES_GB18030 });
      fs.chmodSync(path('a'), 0o667);
      const { mode } = fs.statSync(path('a'));
      await addLine(path('a'), '新');
      expect(fs.readFileSync(path('a'))).toEqual(iconv.encode('\uFEFF旧😀\r\n新\r\n', encoding));
      expect(fs.statSync(path('a')).mode).toBe(mode);
      expect(fs.readdirSync(root)).toEqual(['a', 'agent-contracts.json']);
    },
  );

  test('writes through a link, which stays one', async () => {
    const { path, read } = workspace({ 'elsewhere/real': 'old\n' });
    fs.symlinkSync('elsewhere/real', path('link'));
    await addLine(path('link'));
    expect([fs.readlinkSync(path('link')), read('elsewhere/real')]).toEqual(['elsewhere/real', 'old\nnew\n']);
  });

  test('keeps a hard link, whether the file grows or shrinks', async () => {
    const { path, read, root } = workspace({ a: 'old\n' });
    fs.linkSync(path('a'), path('b'));
    await addLine(path('a'));
    expect(read('b')).toBe('old\nnew\n');
    await diskWriter.edit(path('b'), () => [{ start: 0, end: 4, text: '' }]);
    expect([read('a'), fs.readdirSync(root)]).toEqual(['new\n', ['a', 'b']]);
  });

  test.skipIf(process.platform === 'win32').each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const)('releases its lock on %s', async (signal, status) => {
    const { path, root } = workspace({ a: 'old\n' });
    const holdLock = `require('./server/src/core/files/diskWriter').diskWriter.edit(process.argv[1], () => {
      console.log('locked');
      return new Promise(() => process.stdin.resume());
    });`;
    const child = spawn(process.execPath, ['--require', 'tsx/cjs', '-e', holdLock, path('a')], { cwd: ROOT });
    await once(child.stdout, 'data');
    expect(fs.readdirSync(root)).toEqual(['a', 'a.lock']);
    child.kill(signal);
    expect([(await once(child, 'exit'))[0], fs.readdirSync(root)]).toEqual([status, ['a']]);
  });

  test.each([
    ['read-only', (path: string) => fs.chmodSync(path, 0o444)],
    ['unreadable', (path: string) => fs.writeFileSync(path, '\0')],
    ['too-large', (path: string) => fs.truncateSync(path, 9 << 20)],
  ])('refuses a file that is %s, and leaves nothing behind', async (code, spoil) => {
    const { path, root } = workspace({ a: 'old\n' });
    spoil(path('a'));
    const before = fs.readFileSync(path('a'));
    await expect(addLine(path('a'))).rejects.toMatchObject({ code, message: expect.stringMatching(/^a /) });
    expect(fs.readFileSync(path('a')).equals(before)).toBe(true);
    expect(fs.readdirSync(root)).toEqual(['a']);
  });

  test('refuses GB18030 whose other bytes would change', async () => {
    // One of the two spellings of the ideographic space.
    const { path } = workspace({ a: Buffer.from('d6d0a3a00a', 'hex'), ...DECLARES_GB18030 });
    const before = fs.readFileSync(path('a'));
    const outcome = await addLine(path('a')).then(
      () => 'new\n',
      () => '',
    );
    expect(fs.readFileSync(path('a'))).toEqual(Buffer.concat([before, Buffer.from(outcome)]));
  });

  test('creates a missing file only when asked', async () => {
    const { path, read } = workspace();
    await expect(addLine(path('x/a'))).rejects.toMatchObject({ code: 'file-missing' });
    await addLine(path('x/a'), 'new', { create: true });
    expect(read('x/a')).toBe('new\n');
  });

  test('starts over when a program that takes no lock wrote meanwhile', async () => {
    const { path, read, write } = workspace({ a: 'old\n' });
    await diskWriter.edit(path('a'), (file) => {
      write({ a: 'theirs\n' });
      return [append(file, 'ours\n')];
    });
    expect(read('a')).toBe('theirs\nours\n');
  });

  test('gives up on a file that never rests', async () => {
    const { path, read } = workspace({ a: '' });
    const edit = diskWriter.edit(path('a'), (file) => {
      fs.appendFileSync(path('a'), 'x');
      return [append(file, 'ours')];
    });
    await expect(edit).rejects.toMatchObject({ code: 'busy' });
    expect(read('a')).toBe('xxx');
  });
});

describe('the lock', () => {
  test('lets writers take turns, under any name of the file', async () => {
    const { path, read } = workspace({ a: '' });
    fs.symlinkSync('a', path('link'));
    const lines = [...'01234567'];
    await Promise.all(lines.map((line, index) => addLine(path(index % 2 ? 'a' : 'link'), line)));
    expect(read('a').trim().split('\n').sort()).toEqual(lines);
  });

  test('of another writer is respected, and left alone', async () => {
    const { path, read, exists } = workspace({ a: 'old\n', 'a.lock': '' });
    await expect(addLine(path('a'))).rejects.toMatchObject({ code: 'busy' });
    expect([read('a'), exists('a.lock')]).toEqual(['old\n', true]);
  });

  test.each([-60, 3600])('that is dated %i s from now is taken over', async (seconds) => {
    const { path, read, root } = workspace({ a: '', 'a.lock': '' });
    fs.utimesSync(path('a.lock'), 0, Date.now() / 1000 + seconds);
    await Promise.all([addLine(path('a')), addLine(path('a'))]);
    expect([read('a'), fs.readdirSync(root)]).toEqual(['new\nnew\n', ['a']]);
  });
});

test('create and rename never replace a file, and make missing folders', async () => {
  const { path, read, exists } = workspace({ a: 'A', b: 'B' });
  expect([await diskWriter.create(path('a'), 'new'), await diskWriter.rename(path('b'), path('a'))]).toEqual([
    false,
    false,
  ]);
  expect([await diskWriter.create(path('x/c'), 'C'), await diskWriter.rename(path('b'), path('y/b'))]).toEqual([
    true,
    true,
  ]);
  expect([read('a'), read('y/b'), read('x/c'), exists('b')]).toEqual(['A', 'B', 'C', false]);
});

test('a system error is a refusal that names it', async () => {
  const { path } = workspace({ a: '' });
  await expect(diskWriter.store(path('a/b/c'), '')).rejects.toMatchObject({
    code: 'write-failed',
    message: expect.stringContaining('ENOTDIR'),
  });
});

test('converting keeps the text and drops the mark', async () => {
  const { path, read } = workspace({ a: iconv.encode('\uFEFF中\r\n', 'utf-16be') });
  await diskWriter.convertToUtf8(path('a'));
  expect(read('a')).toBe('中\r\n');
});
