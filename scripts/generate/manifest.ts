import * as fs from 'node:fs';
import { CONTRIBUTIONS } from '../../client/manifest';
import { t, type Text } from '../../server/src/core/language';
import { isRecord } from '../../server/src/core/values';
import { FILE_GLOBS } from '../../server/src/protocol';
import { ROOT } from '../build/bundle';
import { jsonFile } from './text';

/** The strings of `package.json` outside `contributes`. */
const TEXTS: Readonly<Record<string, Text>> = {
  'untrusted-workspaces': t(
    'Checks, fixes and views work in Restricted Mode. Checking, compiling and previewing a profile by running it do not.',
    '受限模式下可以使用检查、修复和各视图，但不能通过运行代码来检查、编译或预览 Profile。',
  ),
  'virtual-workspaces': t('The files must be on a disk.', '文件必须位于磁盘上。'),
};

function merge(a: unknown, b: unknown): unknown {
  if (Array.isArray(a) && Array.isArray(b)) return [...(a as unknown[]), ...(b as unknown[])];
  if (!isRecord(a) || !isRecord(b)) return b ?? a;
  return Object.fromEntries(
    [...new Set([...Object.keys(a), ...Object.keys(b)])].map((key) => [key, merge(a[key], b[key])]),
  );
}

function activationEvents(): string[] {
  const paths = FILE_GLOBS.flatMap(({ hiddenFolders = [], own }) => [...hiddenFolders, ...own.map(({ glob }) => glob)]);
  // The `onLanguage` events catch a file that is made after the window opened, or named in another letter case.
  return [...paths.map((path) => `workspaceContains:${path}`), 'onLanguage:markdown', 'onLanguage:typescriptreact'];
}

/** Generates `package.json` and its language files. Each text of `contributes` is keyed by its first English words. */
export function manifestFiles(): Record<string, string> {
  const texts = new Map(Object.entries(TEXTS));
  const externalize = (_: string, value: unknown): unknown => {
    if (!isRecord(value) || typeof value.en !== 'string' || typeof value.zh !== 'string') return value;
    const text = t(value.en, value.zh);
    const stem = (text.en.toLowerCase().match(/[a-z0-9]+/g) ?? []).slice(0, 6).join('-');
    let key = stem;
    for (let n = 2; texts.has(key) && jsonFile(texts.get(key)) !== jsonFile(text); n++) key = `${stem}-${n}`;
    texts.set(key, text);
    return `%${key}%`;
  };
  const contributes: unknown = JSON.parse(JSON.stringify(CONTRIBUTIONS.reduce<unknown>(merge, {}), externalize));
  const manifest = JSON.parse(fs.readFileSync(`${ROOT}/package.json`, 'utf8')) as object;
  const strings = (language: keyof Text): string =>
    jsonFile(Object.fromEntries([...texts].map(([key, text]) => [key, text[language]])));
  return {
    'package.json': jsonFile({ ...manifest, activationEvents: activationEvents(), contributes }),
    'package.nls.json': strings('en'),
    'package.nls.zh-cn.json': strings('zh'),
  };
}
