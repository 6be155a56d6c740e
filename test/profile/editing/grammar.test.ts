import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/workspace';

// The editor's own tokenizer, which `vscode-tmgrammar-test` brings.
const require = createRequire(createRequire(__filename).resolve('vscode-tmgrammar-test/package.json'));
const { Registry, parseRawGrammar } = require('vscode-textmate');
const oniguruma = require('vscode-oniguruma');

/** As much of the editor's TSX grammar as ours meets. */
const TSX = {
  scopeName: 'source.tsx',
  patterns: [
    { name: 'comment.line.tsx', begin: '//', end: '$' },
    { name: 'string.quoted.tsx', begin: '"', end: '"' },
    { name: 'string.template.tsx', begin: '`', end: '`' },
  ],
  repository: {
    'template-substitution-element': {
      name: 'meta.template.expression.tsx',
      begin: '\\$\\{',
      end: '\\}',
      patterns: [{ include: '$self' }],
    },
  },
};

const registry = new Registry({
  onigLib: oniguruma
    .loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')).buffer)
    .then(() => ({
      createOnigScanner: (patterns: string[]) => new oniguruma.OnigScanner(patterns),
      createOnigString: (text: string) => new oniguruma.OnigString(text),
    })),
  loadGrammar: async (scope: string) =>
    scope === 'source.tsx'
      ? TSX
      : parseRawGrammar(fs.readFileSync(`${ROOT}/syntaxes/profile-text.json`, 'utf8'), 'ours.json'),
  getInjections: (scope: string) => (scope === 'source.tsx' ? ['inline.profile-text'] : []),
});

/** The scopes at the first character of `word`. */
async function scopesAt(source: string, word: string) {
  const grammar = await registry.loadGrammar('source.tsx');
  let state = null;
  for (const line of source.split('\n')) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const at = line.indexOf(word);
    if (at !== -1) return tokens.find(({ endIndex }) => at < endIndex).scopes.join(' ');
    state = ruleStack;
  }
  throw new Error(`${word} is not in the source.`);
}

const PROMPT = [
  'const text = profileText`',
  '        # 角色 ${name}',
  '        - Be **brief** and *kind*, and read \\`AGENTS.md\\`.',
  '        12. See [the guide](docs/guide.md).',
  '        > quoted',
  '        <rules>plain</rules> src/*.md and lib/*.ts, 2 * 3 * 4',
  '        ${isLong ? profileText`## Inner` : "# string"} after',
  '`; outside',
].join('\n');

test.each([
  ['角色', 'markup.heading'],
  ['name', 'meta.template.expression'],
  ['- Be', 'punctuation.definition.list'],
  ['12.', 'punctuation.definition.list'],
  ['brief', 'markup.bold'],
  ['kind', 'markup.italic'],
  ['AGENTS', 'markup.inline.raw'],
  ['docs/guide', 'markup.underline.link'],
  ['quoted', 'markup.quote'],
  ['rules', 'entity.name.tag'],
  ['Inner', 'markup.heading'],
])('%s is %s', async (word, scope) => {
  expect(await scopesAt(PROMPT, word)).toContain(scope);
});

test.each(['plain', 'md and', '3 *', 'after'])('%s is plain prompt text', async (word) => {
  expect(await scopesAt(PROMPT, word)).toBe('source.tsx string.template.tsx meta.profile-text');
});

test.each(['# heading', '> quote', '**open', '\\`open', '[a](b', '<tag', '\\`\\`\\`js\n', '\\\\', '**a ${"`"} b**'])(
  'the template ends at its backtick after %j',
  async (text) => {
    expect(await scopesAt(`profileText\`\n${text}\`; outside **`, 'outside')).toBe('source.tsx');
  },
);

test.each(['html`\n# word`', 'myprofileText`\n# word`', '// profileText`\n# word', '"profileText`"\n# word'])(
  'nothing is injected into %j',
  async (source) => {
    expect(await scopesAt(source, 'word')).not.toContain('markup');
  },
);
