import { describe, test } from 'vitest';
import { expectFindings } from '../../support/findings';
import { appending, check, fixes, profile, sampleText, USER_ROOT } from '../support';

const LEGACY = `import {Type} from "typebox";
import {defineAgentProfile} from "nbook/server/agent/profiles/define-agent-profile";
export default defineAgentProfile({manifest: {key: "critic", name: "C"}, initialSchema: Type.Object({}), tools: {}, prepare() {}});
`;

describe('relative imports', () => {
  test.each([
    ['./a', 'a.tsx'],
    ['./a.js', 'a.ts'],
    ['./a.json', 'a.json'],
    ['./a', 'a/index.mjs'],
    ['./a', 'a.d.ts'],
  ])('%s finds %s', (specifier, name) =>
    check({ top: `import "${specifier}";` }, { [`${USER_ROOT}/${name}`]: '{}\n' }),
  );

  test('a folder is no file, and a missing file outside the root is one fault', () =>
    check(
      { top: 'export * from ⟦unresolved-import|"./a"⟧;\nimport ⟦unresolved-import|"../b"⟧;' },
      { [`${USER_ROOT}/a/x.md`]: '\n' },
    ));

  test('may not leave the root, unless the file is loose', () =>
    expectFindings({
      'workspace/.nbook/agent/b.ts': '\n',
      ...profile({ top: 'import ⟦forbidden-import|"../b"⟧;' }),
      ...profile({ top: 'import "../workspace/.nbook/agent/b";' }, 'drafts'),
    }));
});

describe('forbidden-import', () => {
  test('allows Node, bun and the two SDK modules', () =>
    check({
      top: 'import "node:fs"; import "path"; import "fs/promises"; import "bun"; import "nbook/profile-sdk/writing";',
    }));

  test('counts types and dynamic imports', () =>
    check({
      top: 'type A = import(⟦forbidden-import|"zod"⟧).A;\nconst b = () => import(⟦forbidden-import|"lodash"⟧);',
    }));

  test('leaves the legacy style alone, except on an sdk host', async () => {
    await check(LEGACY);
    await check(LEGACY.replace(/from (".*")/g, 'from ⟦forbidden-import|$1⟧'), { 'profile-sdk/index.ts': '\n' });
  });

  test('the fix keeps the quotes, and needs every name to be there', async () => {
    const writing = (module: string) => ({ top: `import {buildWritingStyle} from '${module}';` });
    await fixes(writing('nbook/server/agent/profiles/writer-writing-style'), writing('nbook/profile-sdk/writing'), {
      unsafe: false,
    });
    for (const top of [
      'import {Value} from "typebox/value";',
      'import * as T from "typebox";',
      'import T, {type Static} from "typebox";',
    ]) {
      await fixes({ top }, { top });
    }
  });
});

describe('unknown-export', () => {
  const from = (names: string) => `import {${names}} from "nbook/profile-sdk";`;

  test('concerns values only', () =>
    check({ top: `${from('Facade, unused, ⟦unknown-export|profileTxt⟧ as p')}\nconst a: Facade = p\`\`;` }));

  test('sees through a namespace', () =>
    check({ top: 'import * as sdk from "nbook/profile-sdk";\nsdk.⟦unknown-export|nope⟧(sdk.Type);' }));

  test('an unknown node has nothing else to check, and a fork may vouch for it', async () => {
    await check(appending('<Mood a="b">x<System /></Mood>', from('⟦unknown-export|Mood⟧')));
    await check(appending('<Mood />', from('Mood')), { 'profile-sdk/constructors.ts': 'export const Mood = 1;' });
  });

  test('of the legacy DSL, only tags count', () =>
    check(
      `import {helper, ⟦unknown-export|Mood⟧} from "nbook/server/agent/profiles/profile-dsl";\nhelper(<Mood />);\n${LEGACY}`,
    ));

  test('the fix renames the import and both tags', () =>
    fixes(appending('<Mesage>a</Mesage>', from('Mesage')), appending('<Message>a</Message>', from('Message'))));
});

test('SDK names are known by their import, not by their spelling', () =>
  check(
    `import * as nb from "nbook/profile-sdk";\nimport {System as S} from "nbook/profile-sdk";\nconst {file} = nb.builtin;
const a = <nb.HistorySet><⟦node-placement|S⟧ /></nb.HistorySet>;
const b = nb.toolset(file.read, ⟦tool-duplicate|nb.builtin.file.read⟧);
function shadowed(builtin, toolset, S) { return [builtin.file.raed, toolset("read"), <S nope />]; }
${sampleText()}`,
  ));
