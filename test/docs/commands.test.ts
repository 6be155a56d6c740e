/**
 * Runs the manual. In a `console` block, each line after `$ ` is a command, and the lines below it must appear in its
 * output in that order, with `…` for any text. A page's commands run one after another in one folder.
 * `<!-- in: examples/csf -->` starts again in a copy of that folder, and `<!-- in: empty -->` in an empty one.
 */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { expect, test } from 'vitest';
import { escapeRegExp } from '../../server/src/core/text/regExp';
import { CLI, ROOT, workspace } from '../support/workspace';
import { nodesOf, PAGES, textOf } from './pages';

function shellIn(folder: string) {
  const ws = workspace();
  if (folder !== 'empty') fs.cpSync(`${ROOT}/${folder}`, ws.root, { recursive: true });
  ws.write({
    '../bin/agent-contracts': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    '../gitconfig': '[user]\nname = test\nemail = test@example.invalid\n',
  });
  fs.chmodSync(ws.path('../bin/agent-contracts'), 0o755);
  const env = {
    ...process.env,
    PATH: `${ws.path('../bin')}${path.delimiter}${process.env.PATH}`,
    GIT_CONFIG_GLOBAL: ws.path('../gitconfig'),
  };
  return (command: string, locale: string) =>
    spawnSync('sh', ['-c', `exec 2>&1\n${command}`], {
      cwd: ws.root,
      env: { ...env, LC_ALL: locale },
      encoding: 'utf8',
    });
}

function stepsOf(block: string) {
  return block
    .replace(/\\\n/g, '')
    .split(/^\$ /m)
    .slice(1)
    .map((step) => step.split('\n').map((line) => line.trim()));
}

const isSession = (node: { type: string; lang?: string | null }) => node.type === 'code' && node.lang === 'console';
const spaced = (text: string) => text.replace(/[ \t]+/g, ' ');

test.each(PAGES.filter((page) => nodesOf(page).some(isSession)))('the commands of %s print what it shows', (page) => {
  const locale = page.includes('zh-CN') ? 'zh_CN.UTF-8' : 'C';
  let run = shellIn('empty');
  for (const node of nodesOf(page)) {
    const folder = node.type === 'html' && /^<!-- in: (\S+) -->$/.exec(node.value)?.[1];
    if (folder) run = shellIn(folder);
    for (const [command, ...shown] of isSession(node) ? stepsOf(textOf(node)) : []) {
      const { status, stdout } = run(command, locale);
      const parts = shown.filter(Boolean).flatMap((line) => spaced(line).split('…'));
      expect(spaced(stdout), command).toMatch(new RegExp(parts.map((part) => escapeRegExp(part.trim())).join('[^]*?')));
      // A page may show a failure, but then it shows the output too.
      expect(parts.length > 0 ? [0, 1] : [0], `${command}\n${stdout}`).toContain(status);
    }
  }
});

test.each([
  ['README.md', 'C'],
  ['README.zh-CN.md', 'zh_CN.UTF-8'],
])('the exchange in %s is what a hook tells', (page, locale) => {
  const blocks = nodesOf(page).filter((node) => node.type === 'code');
  const answerAt = blocks.findIndex(({ lang }) => lang === 'text');
  const run = shellIn('examples/devcodex');
  const hook = (event: string) =>
    run(`echo '{"session_id": "a"}' | agent-contracts hook --host claude ${event}`, locale);
  hook('before');
  run(blocks[answerAt - 1].value, locale);
  expect(JSON.parse(hook('after').stdout).hookSpecificOutput.additionalContext).toBe(blocks[answerAt].value);
});

test.each([
  ['README.md', 'package.nls.json'],
  ['README.zh-CN.md', 'package.nls.zh-cn.json'],
])('each command that %s sets in bold has that title in the palette', (page, titles) => {
  // The first bold text is the opening sentence.
  const named = nodesOf(page)
    .filter(({ type }) => type === 'strong')
    .slice(1);
  const known = Object.values(JSON.parse(fs.readFileSync(`${ROOT}/${titles}`, 'utf8')));
  expect(known).toEqual(expect.arrayContaining(named.map(textOf)));
});

test.each(PAGES)('every command and flag that %s names exists', async (page) => {
  const { run } = workspace();
  const code = nodesOf(page).flatMap((node) => (node.type === 'code' || node.type === 'inlineCode' ? node.value : []));
  const calls = code.join('\n').matchAll(/(?:^|\$ |npx )agent-contracts((?: [a-z][a-z-]*){1,2})(?= |$)([^\n|#]*)/gm);
  for (const [call, words, rest] of calls) {
    const { stdout } = await run(...words.trim().split(' '), '--help');
    expect(stdout, call).toContain(`agent-contracts ${words.trim().split(' ')[0]}`);
    for (const flag of rest.replace(/"[^"]*"|'[^']*'/g, '').match(/(?<= \[?)--[a-z-]+/g) ?? []) {
      expect(`${stdout} --lang --help`, call).toContain(flag);
    }
  }
});
