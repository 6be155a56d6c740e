/** `profile test`, and the form of it that the editor's Testing view calls. */
import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { localize, t, type Language, type Text } from '../../core/language';
import { defineOperation, type OperationContext } from '../../core/operation';
import { canonical } from '../../core/paths';
import { cancelled, placeText } from '../runner/failure';
import type { ProfileTestOutcome, ProfileTestResult } from '../testing/api';
import { isTestFile, testFileOf } from '../testing/paths';
import { runTestFile, type TestOptions } from '../testing/runTests';
import { nameIdentity } from '../testing/testFile';
import { resolveTarget, TARGETS_INPUT, TARGETS_PARAMETERS } from '../workspace/targets';
import { RUN_INPUT, RUN_PARAMETERS } from './parameters';

const UPDATE = { description: t('write each snapshot that is missing or differs', '写入缺失或不一致的快照') };

/** The test files of these profiles, or all test files without a target. A target may itself be a test file. */
async function testFilesOf(
  targets: readonly string[],
  system: boolean | undefined,
  context: OperationContext,
): Promise<string[]> {
  const { files, cwd } = context;
  const paths = targets.length === 0 ? await context.discover(cwd) : [];
  for (const target of targets) {
    const path = canonical(target, cwd);
    paths.push(isTestFile(files, path) ? path : testFileOf(await resolveTarget(target, { system }, context)));
  }
  return [...new Set(paths)].filter((path) => isTestFile(files, path) && files.kind(path) === 'file').sort();
}

async function runAll(
  paths: readonly string[],
  options: TestOptions,
  context: OperationContext,
): Promise<ProfileTestResult> {
  const tests: ProfileTestOutcome[] = [];
  for (const [index, path] of paths.entries()) {
    if (context.signal.aborted) throw cancelled();
    context.progress(t('Testing', '正在测试'), index, paths.length);
    tests.push(...(await runTestFile(path, options, context)));
  }
  return { ok: tests.every(({ ok }) => ok), tests };
}

function noTests(name: string | undefined): Refusal {
  const text =
    name === undefined
      ? t(
          'No test was found, so nothing was checked. Tests lie beside a profile, in STEM.profile.test.json.',
          '没有找到测试，未做任何检查。测试写在 Profile 旁边的 STEM.profile.test.json 中。',
        )
      : t(`No test has "${name}" in its name, so nothing was checked.`, `没有名称包含“${name}”的测试，未做任何检查。`);
  return new Refusal('no-tests', text);
}

function format({ tests }: ProfileTestResult, language: Language): string {
  const say = (text: Text): string => localize(text, language);
  const lines = tests.flatMap(({ key, name, ok, failures, written }) => {
    const details = [
      ...failures.flatMap(({ expect, message, file, line, diff }) => [
        `${placeText(file, line)}: ${message} [${expect}]`,
        ...(diff ? [diff] : []),
      ]),
      ...(written === null ? [] : [say(t(`Wrote ${written}`, `已写入 ${written}`))]),
    ];
    return [
      `${say(ok ? t('ok    ', '通过') : t('failed', '失败'))}  ${key}  ${name}`,
      ...details.map((line) => line.replace(/^/gm, '  ')),
    ];
  });
  const passed = tests.filter(({ ok }) => ok).length;
  lines.push(say(t(`${passed} of ${tests.length} ok.`, `${tests.length} 个中 ${passed} 个通过。`)));
  const advice = say(t('If the new prompt is right, write the snapshots:', '如果新的提示词正确，请写入快照：'));
  if (tests.some(({ failures }) => failures.some(({ expect }) => expect === 'snapshot')))
    lines.push(`${advice} agent-contracts profile test --update`);
  return lines.join('\n');
}

export const profileTest = defineOperation({
  name: 'profile test',
  tool: 'profile_test',
  summary: t(
    'Run the tests in STEM.profile.test.json against the rendered prompt. Runs the code of profiles.',
    '用渲染出的提示词运行 STEM.profile.test.json 中的测试。会运行 Profile 的代码。',
  ),
  effect: 'runs',
  input: Type.Object({
    targets: TARGETS_INPUT.targets,
    system: TARGETS_INPUT.system,
    update: Type.Optional(Type.Boolean()),
    name: Type.Optional(Type.String()),
    timeout: RUN_INPUT.timeout,
  }),
  parameters: {
    targets: TARGETS_PARAMETERS.targets,
    system: TARGETS_PARAMETERS.system,
    update: UPDATE,
    name: { description: t('only the tests whose name holds this text', '只运行名称包含该文本的测试'), value: 'TEXT' },
    timeout: {
      ...RUN_PARAMETERS.timeout,
      description: t('how long one test may run (default 10)', '单个测试最多可运行的秒数（默认 10）'),
    },
  },
  async run({ targets = [], system, update = false, name, timeout }, context): Promise<ProfileTestResult> {
    const isChosen = (each: string): boolean => nameIdentity(each).includes(nameIdentity(name ?? ''));
    const { ok, tests } = await runAll(
      await testFilesOf(targets, system, context),
      { isChosen, update, timeout },
      context,
    );
    if (tests.length === 0) throw noTests(name);
    return {
      ok,
      tests: tests.map((test) => ({ ...test, failures: test.failures.map(({ texts, ...failure }) => failure) })),
    };
  },
  format,
  failed: ({ ok }) => !ok,
});

/** Runs tests for the Testing view. It takes exact names, and keeps both texts of a snapshot for the diff editor. */
export const profileTestChosen = defineOperation({
  name: 'profile test-chosen',
  editorOnly: true,
  summary: t('Run the chosen tests of one test file.', '运行某个测试文件中选定的测试。'),
  effect: 'runs',
  input: Type.Object({ file: Type.String(), names: Type.Array(Type.String()), update: Type.Boolean() }),
  parameters: {
    file: { description: t('the test file', '测试文件'), isPath: true },
    names: { description: t('the names of the tests', '测试的名称') },
    update: UPDATE,
  },
  async run({ file, names, update }, context) {
    const isChosen = (name: string): boolean => names.includes(name);
    return runAll(await testFilesOf([file], false, context), { isChosen, update, timeout: undefined }, context);
  },
  format,
});
