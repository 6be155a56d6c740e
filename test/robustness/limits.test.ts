/** Each runs the built command line under a small heap. A hang ends at the runner's time limit. */
import { execFile, execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { editorOn } from '../lsp/editorOn';
import { SERVER_ARGS } from '../support/lspClient';
import { ALL_FAULTY_FILES, CSF_FAULT, DEVCODEX_FAULT, PROFILE_FAULT } from '../support/oneFaultEach';
import { CLI, workspace, type Workspace } from '../support/workspace';

const SMALL_HEAP = '--max-old-space-size=512';
const CONTEXT = CSF_FAULT.file;
const CONFIG = DEVCODEX_FAULT.file;
const PROFILE = PROFILE_FAULT.file;
const README = '.devcodex/profile/README.md';
const INVENTORY = '.devcodex/profile/06-功能清单.md';
const OURS = [CONFIG, README, 'agent-contracts.json', CONTEXT, PROFILE].sort();

/** Each as `RULE FILE`, once. */
async function check({ root }: Workspace): Promise<string[]> {
  const { stdout, stderr } = await new Promise<{ stdout: string; stderr: string }>((resolve) => {
    const options = { cwd: root, maxBuffer: 1 << 28, timeout: 100_000 };
    execFile(process.execPath, [SMALL_HEAP, CLI, 'check', '--json'], options, (_, stdout, stderr) =>
      resolve({ stdout, stderr }),
    );
  });
  expect([stderr, stdout.slice(0, 1)]).toEqual(['', '{']);
  return [...new Set<string>(JSON.parse(stdout).diagnostics.map(({ rule, file }) => `${rule} ${file}`))];
}

const ofCore = (findings: string[]) => findings.filter((each) => each.startsWith('core/'));

test.each([
  ['is too large', 'core/too-large', (path: string) => (fs.writeFileSync(path, ''), fs.truncateSync(path, 2 ** 32))],
  ['is binary', 'core/unreadable', (path: string) => fs.writeFileSync(path, Buffer.from('89504e4700', 'hex'))],
  ['is a named pipe', 'core/unreadable', (path: string) => execFileSync('mkfifo', [path])],
])('a file of any family that %s is %s, and nothing else', async (_, rule, make) => {
  const folder = workspace(ALL_FAULTY_FILES);
  for (const name of OURS) {
    fs.rmSync(folder.path(name), { force: true });
    make(folder.path(name));
  }
  expect(await check(folder)).toEqual(OURS.map((name) => `${rule} ${name}`));
});

test.each([
  [257, '[', '>', '('],
  [1_000_000, '{"a":', '- ', '<a>'],
])('nesting %i deep is core/too-deep, and nothing else', async (depth, json, markdown, tsx) => {
  const folder = workspace(ALL_FAULTY_FILES);
  for (const name of OURS) {
    const text =
      name === PROFILE
        ? `const a = ${tsx.repeat(depth)}1${')'.repeat(depth)}`
        : (name.endsWith('.md') ? markdown : json).repeat(depth);
    folder.write({ [name]: text });
  }
  expect(await check(folder)).toEqual(OURS.map((name) => `core/too-deep ${name}`));
});

test('link loops change nothing', async () => {
  const folder = workspace(ALL_FAULTY_FILES);
  const before = await check(folder);
  for (const place of ['team', '.devcodex', '.devcodex/profile', 'workspace/.nbook/agent/profiles']) {
    for (const [name, target] of [
      ['here', '.'],
      ['up', '..'],
      ['dev-context.md', 'dev-context.md'],
    ]) {
      fs.symlinkSync(target, folder.path(`${place}/${name}`));
    }
  }
  expect(await check(folder)).toEqual(before);
});

/** Each file with 4 MB of one unit in a line, where text belongs. */
function withLongLines(unit: string) {
  const long = unit.repeat(4_000_000 / Buffer.byteLength(unit));
  return {
    ...ALL_FAULTY_FILES,
    [CONTEXT]: ALL_FAULTY_FILES[CONTEXT].replace('请确认', `a${long}a`),
    [README]: `${ALL_FAULTY_FILES[README]}\na${long}a\n`,
    [CONFIG]: ALL_FAULTY_FILES[CONFIG].replace('订单', long),
    [PROFILE]: ALL_FAULTY_FILES[PROFILE].replace('Review the chapter.', `{${JSON.stringify(long)}}`),
  };
}

describe('a line of 4 MB', () => {
  test.each([' ', '[a](`文|<!-- （【'])('of %j is checked like any other', async (unit) => {
    const findings = await check(workspace(withLongLines(unit)));
    expect(ofCore(findings)).toEqual([]);
    expect(findings).toEqual(
      expect.arrayContaining([`${DEVCODEX_FAULT.rule} ${CONFIG}`, `${PROFILE_FAULT.rule} ${PROFILE}`]),
    );
  });

  test('can be edited', async () => {
    const { client } = await editorOn(withLongLines('a '), { args: [SMALL_HEAP, ...SERVER_ARGS] });
    for (const name of [CONTEXT, README, CONFIG, PROFILE]) {
      await client.open(name);
      const position = client.positionOf(name, 'a a ‸a a');
      await client.change(name, 'b', { start: position, end: position });
      for (const method of ['hover', 'completion', 'definition', 'documentSymbol', 'codeLens'])
        await client.ask(method, name, position);
    }
    expect(await client.findings()).toContain(`${CSF_FAULT.rule} ${CONTEXT}:8`);
    expect([client.stderr, client.sent('window/logMessage')]).toEqual(['', []]);
  });
});

test('tables of 8,000 rows, and an inbox of as many entries, are checked to the end', async () => {
  const many = (item: (index: number) => string) =>
    Array.from({ length: 8000 }, (_, index) => item(index + 1)).join('');
  const columns =
    '能力 ID|能力组|公开面|配置入口|主要消费者|文档入口|验证路线|事实来源|维护责任|发布状态|生命周期状态|证据状态|证据日期|证据引用';
  const feature = (index: number) =>
    `|f-${index}|导出|CLI|无|运营|README|单元测试|package.json|后端组|unreleased|${index < 8000 ? 'implemented' : 'nope'}|unverified|2026-05-04|unverified|\n`;
  const entry = (index: number) =>
    `<!-- @MSG:${index} -->\nassign-Dev→CoS / 第 ${index} 项\n内容：见 BUG-${index}。\n<!-- @/MSG:${index % 8000} -->\n\n`;
  const folder = workspace({
    ...ALL_FAULTY_FILES,
    [README]: `# Profile\n\n> Profile 档位：\`profile-standard\`。\n\n|文件|说明|必须|\n|-|-|-|\n${many((index) => `|[${index}.md](./${index}.md)|说明|按需|\n`)}`,
    [INVENTORY]: `# 功能清单\n\nFeatureInventorySchemaV2\n\n|${columns}|\n${'|---'.repeat(14)}|\n${many(feature)}`,
    [CONTEXT]: `## §收件箱\n\n${many(entry)}`,
  });
  const findings = await check(folder);
  expect(ofCore(findings)).toEqual([]);
  expect(findings).toEqual(
    expect.arrayContaining([`devcodex/inventory-value ${INVENTORY}`, `${CSF_FAULT.rule} ${CONTEXT}`]),
  );
});
