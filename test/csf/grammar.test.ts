import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { createRegistryFromGrammars } from 'vscode-tmgrammar-test/dist/common/index';
import { expectFindings } from '../support/findings';
import { ROOT } from '../support/workspace';
import { devInbox, entry, TASK } from './support';

/** Stands in for the editor's Markdown grammar, with its scopes for code and comments. */
const MARKDOWN = {
  scopeName: 'text.html.markdown',
  patterns: [
    { begin: '^```', end: '^```', name: 'markup.fenced_code.block.markdown' },
    { match: '`[^`]+`', name: 'markup.inline.raw.string.markdown' },
    { begin: '<!--', end: '-->', name: 'comment.block.html' },
  ],
};

/** Each piece of the text that our grammar colours, with its scope. */
async function coloured(text: string) {
  const ours = JSON.parse(fs.readFileSync(`${ROOT}/syntaxes/csf.tmLanguage.json`, 'utf8'));
  const registry = createRegistryFromGrammars([
    { grammar: { scopeName: MARKDOWN.scopeName, path: 'markdown.json' }, content: JSON.stringify(MARKDOWN) },
    {
      grammar: { scopeName: ours.scopeName, path: 'csf.json', injectTo: [MARKDOWN.scopeName] },
      content: JSON.stringify(ours),
    },
  ]);
  const grammar = (await registry.loadGrammar(MARKDOWN.scopeName))!;
  let stack = null;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens
      .map(({ startIndex, endIndex, scopes }) => `${line.slice(startIndex, endIndex)} ${scopes.at(-1)}`)
      .filter((token) => token.endsWith('.csf') && !/ (meta|punctuation)\.\S+$/.test(token))
      .map((token) => token.replace(/ \S*?(\w+)\.csf$/, ' $1'));
  });
}

test.each([
  ['<!-- @/MSG:7 -->', ['@/MSG sentinel', '7 sentinel']],
  ['<!-- @MSG:NEXT:8 -->', ['@MSG:NEXT sentinel', '8 sentinel']],
  ['<!-- @SECTION:INBOX -->', ['@SECTION sentinel', 'INBOX sentinel']],
  ['hold-assign-CoS→Dev / 分页', ['hold- hold', 'assign type', 'CoS role', '→ arrow', 'Dev role', '分页 subject']],
  ['hold-CoS→Dev / 分页', ['hold- hold', 'CoS role', '→ arrow', 'Dev role', '分页 subject']],
  ['Heads up：开发者 -> 参谋长／好', ['Heads up type', '开发者 role', '-> arrow', '参谋长 role', '好 subject']],
  ['[回馈-Dev] ⚠️ 改了', ['[回馈-Dev] tag', '⚠️ verdict']],
  ['【回复】（待填）', ['【回复】 tag', '（待填） note']],
  ['「closed」(Dev)', ['「closed」 mark', 'Dev role']],
])('%s', async (line, pieces) => {
  expect(await coloured(line)).toEqual(pieces);
});

test.each([
  `\`\`\`\n${entry(1, `${TASK}\n[回馈] ✅\n「closed」`)}\n\`\`\``,
  '写 `「closed」`',
  '<!--\n[回馈] ✅\n-->',
  '<!-- 说明 -->',
  'A→B / C',
  'holder→Dev / x',
  'assign the task',
])('nothing is coloured in %j', async (text) => expect(await coloured(text)).toEqual([]));

test('the snippets, at their defaults, write clean entries', async () => {
  const snippets = Object.values<{ prefix: string; body: string[] }>(
    JSON.parse(fs.readFileSync(`${ROOT}/snippets/csf.json`, 'utf8')),
  );
  const typed = (name: string, number = 1) =>
    snippets
      .find(({ prefix }) => prefix === `csf-${name}`)!
      .body.join('\n')
      .replace(/(?<=MSG:)\S+/g, `${number}`)
      .replace(/\$\{\d\|([^,]*)[^}]*\}/g, '$1')
      .replace(/\$\{[^}]*\}|\$0/g, '文字');
  await expectFindings({
    'cos-context.md': `## §收件箱\n${typed('acceptance')}`,
    ...devInbox(
      typed('assign'),
      typed('notice', 2),
      typed('heads-up', 3),
      entry(4, [TASK, typed('reply'), typed('closed')].join('\n')),
    ),
  });
});
