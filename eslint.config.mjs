import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { noCycles } from './scripts/lint/noCycles.mjs';

const FAMILIES = ['profile', 'devcodex', 'csf'];
const DOORS = ['cli', 'lsp', 'mcp', 'hooks'];

const folders = (names, message) => ({ regex: `^(\\.\\./)+(${names.join('|')})(/|$)`, message });
const VSCODE = { regex: '^vscode(-languageclient.*)?$', message: 'Only the client imports vscode.' };
const PROTOCOL = { regex: '^vscode-(languageserver|jsonrpc)', message: 'Only the lsp door speaks the protocol.' };
const UPWARDS = folders(
  [...DOORS, 'service', 'families', 'protocol', 'client'],
  'Imports point one way: doors → service → families → core.',
);
const PAST_THE_SERVICE = folders(
  [...FAMILIES, 'core', 'setup', 'families'],
  'A door reaches the engine through the service.',
);
const HEAVY = {
  regex: '^(typescript|remark|yaml|iconv-lite|@exodus/bytes/.*)$',
  allowTypeImports: true,
  message: 'Load it on first use, through core/runtime/libraries.',
};

const restrict = (files, ...patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

export default tseslint.config(
  { ignores: ['dist', '.cache', 'examples', '.vscode-test'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['{client,server,scripts}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { project: { rules: { 'no-cycles': noCycles(['client', 'server', 'scripts']) } } },
    rules: {
      'project/no-cycles': 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/unbound-method': 'off',
    },
  },
  { files: ['test/**/*.ts', '*.mts'], extends: [tseslint.configs.recommended] },
  { rules: { eqeqeq: 'error', 'no-irregular-whitespace': ['error', { skipRegExps: true, skipTemplates: true }] } },
  restrict(['server/src/**'], VSCODE, PROTOCOL, HEAVY),
  restrict(['server/src/core/**'], VSCODE, PROTOCOL, HEAVY, UPWARDS, folders(FAMILIES, 'The core knows no family.')),
  ...FAMILIES.map((family) =>
    restrict(
      [`server/src/${family}/**`],
      VSCODE,
      PROTOCOL,
      HEAVY,
      UPWARDS,
      folders(
        FAMILIES.filter((other) => other !== family),
        'No family imports another.',
      ),
    ),
  ),
  restrict(['server/src/{cli,mcp,hooks}/**'], VSCODE, PROTOCOL, HEAVY, PAST_THE_SERVICE),
  restrict(['server/src/lsp/**'], VSCODE, HEAVY, PAST_THE_SERVICE),
  // The launcher runs before any bundle is loaded.
  restrict(['server/src/cli/launch.ts'], VSCODE, PROTOCOL, HEAVY),
  restrict(['client/**'], {
    regex: '/server/src/(?!(protocol|calls)$)',
    message: 'The client imports only protocol.ts and calls.ts.',
  }),
);
