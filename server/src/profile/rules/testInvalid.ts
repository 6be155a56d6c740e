import { t } from '../../core/language';
import { jsonTooDeepAt } from '../../core/json/document';
import { defineRule, unsafe, type Checker } from '../../core/rules/rule';
import { replace } from '../../core/text/edits';
import { isTestFile } from '../testing/paths';
import { testFileAt, type TestFile } from '../testing/testFile';
import { example, sampleFiles, USER_ROOT } from './examples';

const testFile: Checker<TestFile & { readonly path: string }> = {
  subjectsOf: (files, path) => (isTestFile(files, path) ? [path] : []),
  load(files, path) {
    // The core reports a file that cannot be read, or that nests too deep.
    const text = files.read(path)?.text;
    const read = text === undefined || jsonTooDeepAt(text) !== undefined ? undefined : testFileAt(files, path);
    return read && { ...read, path };
  },
};

function testsWith(expect: string): () => Record<string, string> {
  const text = `{"version": 1, "tests": [{"name": "plain", "expect": ${expect}}]}\n`;
  return () => ({ [`${USER_ROOT}/critic.profile.test.json`]: text });
}

export const testInvalid = defineRule({
  id: 'profile/test-invalid',
  severity: 'error',
  summary: t("A profile's test file has a fault.", 'Profile 的测试文件有误。'),
  explanation: t(
    'A misspelt expectation would check nothing, and a test with none could never fail. `STEM.profile.test.json` must be JSON (comments are allowed) with `version` 1 and a list of `tests`, and must lie beside its profile. Each test needs a name of its own and at least one expectation. A faulty test counts as failed.',
    '拼错的期望不会检查任何内容，没有期望的测试永远不会失败。`STEM.profile.test.json` 必须是 JSON（允许注释），`version` 为 1，带有 `tests` 列表，并与对应的 Profile 位于同一目录。每个测试都要有唯一的名称和至少一项期望。有误的测试按失败计。',
  ),
  messages: { found: t('{fault}', '{fault}') },
  fix: { safety: 'unsafe', description: t('Use the nearest valid key.', '改用最接近的有效键名。') },
  example: example(testsWith('{"contain": ["Review"]}'), testsWith('{"contains": ["Review"]}'), sampleFiles),
  on: testFile,
  check({ path, faults, tests }, report) {
    for (const { span, message, meant } of [...faults, ...tests.flatMap((test) => test.faults)]) {
      const fix = meant && unsafe(t(`Change to "${meant}"`, `改为“${meant}”`), replace(span, JSON.stringify(meant)));
      report({ path, span, message: 'found', values: { fault: message }, fixes: fix ? [fix] : [] });
    }
  },
});
