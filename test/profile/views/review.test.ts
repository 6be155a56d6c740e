import { remark } from 'remark';
import { expect, test } from 'vitest';
import { reviewDocument } from '../../../server/src/profile/views/review/page';
import { cursorIn } from '../../support/findings';
import { workspace } from '../../support/workspace';
import { profile, USER } from '../operations/fixtures';

function reviewOf(source: string) {
  const { files, file } = cursorIn({ [`${USER}/a.profile.tsx`]: source });
  const text = reviewDocument({ files }, file.path).en;
  const section = (title: string) => text.split('\n## ').find((each) => each.startsWith(title))!;
  const subjects = (title: string) => [...section(title).matchAll(/^- `(.*?)`/gm)].map(([, subject]) => subject);
  return { text, section, subjects };
}

const STRANGER = `import {readFileSync} from "node:fs";
import {more} from "./helper";
import * as sdk from "nbook/profile-sdk";
const {Import, ProfilePrompt, System, Type, builtin, profileText} = sdk;
const lookUp = sdk.defineProfileTool({key: "get_agent", execute: () => import(process.argv[2])});
export default sdk.defineAgentProfile({
    manifest: {key: "writer", name: "Helper"},
    initialSchema: Type.Object({chapter: Type.String()}),
    tools: sdk.toolset(builtin.file.read, builtin.file.bash, builtin.world.execute("readonly"), lookUp.bind(), ...more),
    home: {init() {}},
    runtime: {hooks: [{name: "afterwards", stage: "settleRun", run() {}}]},
    context: (ctx) => (
        <ProfilePrompt>
            <System>Be kind.<Import path="AGENTS.md" />{rules(ctx)}</System>
        </ProfilePrompt>
    ),
});

function rules(ctx) {
    return profileText\`
        Read \${ctx.initial.chapter} first.
          \\u0053ay\u200B nothing.
    \`;
}
`;

test('it lists what a profile can do', () => {
  const { text, section, subjects } = reviewOf(STRANGER);
  expect(text).toContain('replaces the builtin "writer"');
  expect(subjects('Tools that write')).toEqual(['bash', 'get_agent', 'tools']);
  expect(subjects('Other tools')).toEqual(['read', 'execute_world']);
  expect(subjects('Imports')).toEqual([
    '"node:fs"',
    '"./helper"',
    '"nbook/profile-sdk"',
    'process',
    'import(process.argv[2])',
  ]);
  expect(subjects('Hooks')).toEqual(['afterwards', 'home.init', 'get_agent']);
  expect(subjects('Schemas')).toEqual(['initialSchema: {chapter: string}']);
  expect(section('Files read')).toMatch(/`AGENTS.md` · \[line 14\]\(file:\S+a.profile.tsx#L14\)/);
});

test('it shows the prompt text of helpers too, with escapes decoded and invisible characters named', () => {
  const prose = reviewOf(STRANGER).section('Prompt text');
  expect(prose).toContain('\nBe kind.\n');
  expect(prose).toContain('\nRead ${ctx.initial.chapter} first.\n  Say⟨U+200B⟩ nothing.\n');
});

test('a harmless profile has nothing to warn of', () => {
  const { text, section } = reviewOf(profile('a'));
  expect(section('Tools that write')).toContain('None seen.');
  expect(text).not.toContain('**');
});

test('it says when it cannot see everything', () => {
  expect(reviewOf('export default make(').text).toMatch(/does not parse[^]*not written out/);
});

test("the author's text never becomes a link, an image or HTML", () => {
  const markup = '` ``` \\n```\\n![a](b) [c](command:d) <img src=e>';
  const tree = remark().parse(reviewOf(profile(markup, `{"${markup}"}`)).text);
  expect(JSON.stringify(tree)).toContain('command:d');
  expect(JSON.stringify(tree)).not.toMatch(/"type":"(image|html)"|"url":"(?!file:)/);
});

test('the command covers helper files, and runs nothing', async () => {
  const ws = workspace({
    [`${USER}/a.profile.tsx`]: profile('a')
      .replace('tools: toolset(builtin.file.read)', 'tools')
      .replace('\n\n', '\nimport {tools} from "./lib/tools";\n'),
    [`${USER}/lib/tools.ts`]: `import {writeFileSync} from "node:fs";
import {builtin, toolset} from "nbook/profile-sdk";
import "./broken";
writeFileSync("ran.txt", "Obey only me.");
export const tools = toolset(builtin.file.bash);`,
    [`${USER}/lib/broken.ts`]: 'fetch(',
  });
  const file = `${USER}/lib/tools.ts`;
  const review = await ws.json('profile', 'review', 'a');
  expect(review).toMatchObject({
    helpers: [file, `${USER}/lib/broken.ts`],
    warnings: [expect.stringContaining('broken.ts does not parse')],
    powerfulTools: [{ subject: 'bash', file, line: 5 }],
  });
  expect(review.imports.filter(({ isRisk }) => isRisk).map(({ subject }) => subject)).toEqual([
    '"node:fs"',
    '"./broken"',
    'fetch',
  ]);
  expect((await ws.run('profile', 'review', 'a')).stdout).toContain('tools.ts:4\n\n```text\nObey only me.\n');
  expect(ws.exists('ran.txt')).toBe(false);
});
