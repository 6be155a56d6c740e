/** The preview's Save as Test. */
import { Type } from '@sinclair/typebox';
import { Refusal } from '../../core/errors';
import { parseJson, propertyAt } from '../../core/json/document';
import { appendItems } from '../../core/json/edits';
import { t } from '../../core/language';
import { defineOperation } from '../../core/operation';
import { basename } from '../../core/paths';
import { replace, type TextEdit } from '../../core/text/edits';
import type { TextFile } from '../../core/text/textFile';
import { testFileOf } from '../testing/paths';
import { TEST, TEST_FILE_VERSION, type ProfileTest } from '../testing/schema';
import { nameIdentity } from '../testing/testFile';
import { resolveTarget } from '../workspace/targets';

function addTest(file: TextFile, test: ProfileTest): TextEdit {
  const whole = { start: 0, end: file.text.length };
  if (file.text.trim() === '')
    return replace(whole, `${JSON.stringify({ version: TEST_FILE_VERSION, tests: [test] }, undefined, 2)}\n`);
  const name = basename(file.path);
  const { root, fault } = parseJson(file.text, { comments: true });
  const list = propertyAt(root, 'tests')?.value;
  if (fault || list?.type !== 'array') {
    throw new Refusal(
      'test-invalid',
      t(
        `The test was not saved: ${name} is not valid JSON with a list of "tests".`,
        `测试未保存：${name} 不是含有 "tests" 列表的有效 JSON。`,
      ),
    );
  }
  const names = (list.children ?? []).map((each) => nameIdentity(String(propertyAt(each, 'name')?.value.value)));
  if (names.includes(nameIdentity(test.name))) {
    throw new Refusal(
      'exists',
      t(
        `The test was not saved: ${name} has one named "${test.name}".`,
        `测试未保存：${name} 中已有名为“${test.name}”的测试。`,
      ),
    );
  }
  return appendItems(file, list, [test]);
}

export const profileSaveTest = defineOperation({
  name: 'profile save-test',
  editorOnly: true,
  summary: t("Add a test to a profile's test file.", '向 Profile 的测试文件添加一个测试。'),
  effect: 'writes',
  input: Type.Object({ target: Type.String(), test: TEST }),
  parameters: {
    target: { description: t('a profile file or key', 'Profile 文件或 key'), isPath: true },
    test: { description: t('the test', '测试') },
  },
  async run({ target, test }, context) {
    const path = testFileOf(await resolveTarget(target, {}, context));
    await context.writer.edit(path, (file) => [addTest(file, test)], { create: true });
    return { path };
  },
  format: ({ path }) => path,
});
