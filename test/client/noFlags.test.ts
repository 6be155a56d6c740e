import * as fs from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../support/workspace';

const FLAG = /(?<![\w<!-])--[a-z]{2,}/;

/** Their texts go to a terminal or an agent, never to the editor. */
const NOT_FOR_THE_EDITOR = [
  /^server\/src\/(cli|mcp|hooks)\//,
  /^server\/src\/\w+\/agents\.ts$/,
  'server/src/core/checking/baseline.ts',
  'server/src/setup/instructions.ts',
  'server/src/csf/operations/templates.ts',
  'server/src/csf/operations/protocolText.ts',
];

/** A rule's reference page may say how the command line reports it. */
const isExplanation = (node: ts.Node) =>
  ts.isPropertyAssignment(node.parent) && node.parent.name.getText() === 'explanation';

/** The `t(english, chinese)` calls of a source text that name a flag. */
function textsWithFlags(text: string) {
  const found: string[] = [];
  const visit = (node: ts.Node) => {
    const isText = ts.isCallExpression(node) && node.expression.getText() === 't';
    if (isText && !isExplanation(node) && FLAG.test(node.getText())) found.push(node.getText());
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile('source.ts', text, ts.ScriptTarget.Latest, true));
  return found;
}

test('finds a flag in either language, and takes no comment for one', () => {
  expect(textsWithFlags("t('Use --force.', '请强制。'); t('Force it.', '请用--force。');")).toHaveLength(2);
  expect(textsWithFlags("t('<!--name-->', '<!--name-->');")).toEqual([]);
});

test('no text that the editor can show names a command-line flag', () => {
  const files = fs
    .readdirSync(ROOT + '/server/src', { recursive: true, encoding: 'utf8' })
    .map((name) => `server/src/${name}`)
    .concat(fs.readdirSync(ROOT + '/client', { recursive: true, encoding: 'utf8' }).map((name) => `client/${name}`))
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => name.endsWith('.ts') && !NOT_FOR_THE_EDITOR.some((pattern) => name.match(pattern)));
  const found = files.flatMap((name) =>
    textsWithFlags(fs.readFileSync(`${ROOT}/${name}`, 'utf8')).map((text) => `${name}: ${text}`),
  );
  expect(files).toContain('client/src/extension.ts');
  expect(found).toEqual([]);
});
