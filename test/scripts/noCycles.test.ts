import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { noCycles } from '../../scripts/lint/noCycles.mjs';
import { workspace } from '../support/workspace';

function messagesFor(name: string, files: Record<string, string>) {
  const ws = workspace(files);
  const plugins = { project: { rules: { cycles: noCycles([ws.root]) } } };
  const config = { files: ['**/*.ts'], plugins, rules: { 'project/cycles': 'error' as const } };
  return new Linter({ cwd: ws.root }).verify(files[name], config, ws.path(name)).map(({ message }) => message);
}

test('refuses a cycle between folders, though no files form one', () => {
  const files = { 'a/one.ts': "import '../b/two';", 'a/three.ts': '', 'b/two.ts': '', 'b/four.ts': '' };
  expect(messagesFor('a/one.ts', files)).toEqual([]);
  expect(messagesFor('a/one.ts', { ...files, 'b/four.ts': "import '../a/three';" })).toEqual([
    'Import cycle: a → b → a.',
  ]);
});
