import iconv from 'iconv-lite';
import { describe, expect, test, vi } from 'vitest';
import { Cell } from '../../../server/src/core/files/dependencies';
import { query, type Files } from '../../../server/src/core/files/files';
import { memoryWorkspace } from '../../support/memoryDisk';
import type { Fixture } from '../../support/workspace';

function store(fixture: Fixture) {
  const { path, content, files: open } = memoryWorkspace(fixture);
  const files = open();
  const set = (name: string, text?: string, event = name) => {
    if (text === undefined) content.delete(path(name));
    else content.set(path(name), Buffer.from(text));
    files.changed([path(event)]);
  };
  return { files, path, set };
}

const textAt = (files: Files, path: string) => files.read(path)?.text;

describe('a query', () => {
  test('runs again only when something that it read has changed', () => {
    const { files, path, set } = store({ a: 'one', b: 'other' });
    const compute = vi.fn(textAt);
    const inner = query(compute);
    const outer = query((each, key) => inner(each, key)?.toUpperCase());
    expect(outer(files, path('a'))).toBe('ONE');
    set('b', 'changed');
    set('a', 'one');
    expect(outer(files, path('a'))).toBe('ONE');
    expect(compute).toHaveBeenCalledTimes(1);
    set('a', 'two');
    expect(outer(files, path('a'))).toBe('TWO');
  });

  test('depends on a file that it found missing, and hears of it through a folder above', () => {
    const { files, path, set } = store({});
    const read = query(textAt);
    expect(read(files, path('x/y/a'))).toBeUndefined();
    set('x/y/a', 'here', 'x');
    expect(read(files, path('x/y/a'))).toBe('here');
  });

  test('depends on what a folder holds, and not on the text of its files', () => {
    const { files, path, set } = store({ 'x/a': '' });
    const compute = vi.fn((each: Files, folder: string) => each.list(folder).map(({ name }) => name));
    const names = query(compute);
    names(files, path('x'));
    set('x/a', 'changed');
    names(files, path('x'));
    expect(compute).toHaveBeenCalledTimes(1);
    set('x/deep/b', '');
    expect(names(files, path('x'))).toEqual(['a', 'deep']);
  });

  test('that throws still tells its caller when its input is mended', () => {
    const { files, path, set } = store({ a: '{' });
    const parse = query((each, key) => JSON.parse(textAt(each, key)!));
    const onStale = vi.fn();
    expect(() => files.dependencies.record(new Cell(onStale), () => parse(files, path('a')))).toThrow(SyntaxError);
    set('a', '1');
    expect(onStale).toHaveBeenCalledOnce();
    expect(parse(files, path('a'))).toBe(1);
  });

  test('that is heavy loses its value to newer ones, but never its dependants', () => {
    const { files, path, set } = store({ a: 'one' });
    const compute = vi.fn(textAt);
    const heavy = query(compute, { heavy: true });
    const length = query((each, key) => heavy(each, key)?.length);
    length(files, path('a'));
    for (let other = 0; other < 200; other++) heavy(files, path(`${other}`));
    heavy(files, path('0'));
    expect(compute).toHaveBeenCalledTimes(202);
    set('a', 'three');
    expect(length(files, path('a'))).toBe(5);
  });
});

test('collecting forgets only what nothing depends on', () => {
  const { files, path, set } = store({ 'x/kept': '' });
  const read = query(textAt);
  const onStale = vi.fn();
  files.dependencies.record(new Cell(onStale), () => read(files, path('x/kept')));
  read(files, path('y/probed'));
  files.collect();
  expect([files.caresAbout(path('x/kept')), files.caresAbout(path('y'))]).toEqual([true, false]);
  set('x/kept', 'changed', '.');
  expect(onStale).toHaveBeenCalledOnce();
});

describe('an open document', () => {
  test('hides the saved text until it is closed', () => {
    const { files, path, set } = store({ a: 'saved' });
    files.setOpenText(path('a'), '\uFEFFtyped');
    set('a', 'saved again');
    expect(textAt(files, path('a'))).toBe('typed');
    expect(files.bytes(path('a'))?.toString()).toBe('saved again');
    files.setOpenText(path('a'), undefined);
    expect(textAt(files, path('a'))).toBe('saved again');
  });

  test('that was never saved exists, and so do its folders', () => {
    const { files, path } = store({ z: '' });
    const seen = () => [files.kind(path('new')), ...files.list(path('.')).map(({ name }) => name)];
    expect(seen()).toEqual([undefined, 'z']);
    files.setOpenText(path('new/a'), '');
    expect(seen()).toEqual(['directory', 'new', 'z']);
  });

  test('in the wrong encoding gives way to the disk', () => {
    const bytes = iconv.encode('收件箱', 'gb18030');
    const { files, path } = store({ a: bytes, 'agent-contracts.json': '{ "encoding": "gb18030" }' });
    files.setOpenText(path('a'), bytes.toString());
    expect([textAt(files, path('a')), files.isGarbled(path('a'))]).toEqual(['收件箱', true]);
    files.setOpenText(path('a'), '收件箱！');
    expect([textAt(files, path('a')), files.isGarbled(path('a'))]).toEqual(['收件箱！', false]);
  });

  test('has the size limit too, in bytes', () => {
    const { files, path } = store({});
    files.setOpenText(path('a'), '中'.repeat(3 * 1024 * 1024));
    expect(files.failure(path('a'))?.code).toBe('too-large');
  });
});
