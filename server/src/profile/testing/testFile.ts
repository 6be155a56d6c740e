/** Reads a test file into its tests and its faults. The rule and the command both use it, so they agree. */
import { query, type Files } from '../../core/files/files';
import { allProperties, parseJson, propertyAt, spanOf, valueOf, type JsonNode } from '../../core/json/document';
import { schemaFaults, type SchemaFault } from '../../core/json/faults';
import { asSchema, expectation } from '../../core/json/schema';
import { compose, listOf, t, type Text } from '../../core/language';
import { MAX_NESTING } from '../../core/limits';
import { didYouMean, nearest } from '../../core/nearest';
import type { Span } from '../../core/text/textFile';
import { profileTestedBy, testedStem } from './paths';
import { TEST_FILE, type Expectations, type ProfileTest } from './schema';

export interface TestFault {
  readonly span: Span;
  readonly message: Text;
  /** The key that was likely meant in place of the one at `span`. */
  readonly meant?: string;
}

export interface WrittenTest {
  /** The test's name, or `#N` by its position when it has none. */
  readonly name: string;
  readonly node: JsonNode;
  readonly faults: readonly TestFault[];
  /** The parsed test. Undefined when it has a fault. */
  readonly test: ProfileTest | undefined;
}

export interface TestFile {
  /** Faults of the file as a whole. With one, no test runs. */
  readonly faults: readonly TestFault[];
  readonly tests: readonly WrittenTest[];
}

const START: Span = { start: 0, end: 0 };

function openingOf({ offset }: JsonNode): Span {
  return { start: offset, end: offset + 1 };
}

function faultOf({ kind, path, node, property, schema }: SchemaFault): TestFault {
  const key = path.findLast((each) => typeof each === 'string');
  if (kind === 'missing-key') {
    const { en, zh } = expectation(schema);
    return {
      span: openingOf(node),
      message: t(`"${key}" is missing. It must be ${en}.`, `缺少 "${key}"，其值应为${zh}。`),
    };
  }
  if (kind === 'unknown-key' && property) {
    const known = Object.keys(schema.properties ?? {}).filter((name) => name !== '$schema');
    const meant = nearest(property.name, known);
    const hint = meant
      ? didYouMean(meant)
      : t(` The keys here are ${listOf(known).en}.`, `此处可用的键：${listOf(known).zh}。`);
    const isTaken = meant !== undefined && propertyAt(property.node.parent, meant) !== undefined;
    const message = t(`There is no key "${key}".${hint.en}`, `不存在键 "${key}"。${hint.zh}`);
    return { span: spanOf(property.key), message, meant: isTaken ? undefined : meant };
  }
  const subject =
    key === undefined
      ? t('The file', '文件内容')
      : property
        ? `"${key}"`
        : t(`Each item of "${key}"`, `"${key}" 的每一项`);
  const message = compose(
    (say) => `${say(subject)}${say(t(' must be ', ' 应为'))}${say(expectation(schema))}${say(t('.', '。'))}`,
  );
  return { span: node.children ? openingOf(node) : spanOf(node), message };
}

/** Words the faults. A missing key is left out when a misspelling of it is reported. */
function describe(faults: readonly SchemaFault[]): TestFault[] {
  const misspelt = faults
    .filter((fault) => fault.kind === 'unknown-key')
    .map((fault) => ({ fault, ...faultOf(fault) }));
  const isExplained = ({ kind, node, path }: SchemaFault): boolean =>
    kind === 'missing-key' &&
    misspelt.some(({ fault, meant }) => meant === path.at(-1) && fault.property?.node.parent === node);
  return faults.filter((fault) => !isExplained(fault)).map(faultOf);
}

/** A fault for each repeated key. JSON keeps only the last, so the first would silently not be checked. */
function repeatedKeys(object: JsonNode | undefined): TestFault[] {
  const all = allProperties(object);
  return all
    .filter(({ name }, index) => all.findIndex((each) => each.name === name) < index)
    .map(({ name, key }) => ({
      span: spanOf(key),
      message: t(
        `"${name}" is given twice, and only the last would count. Join the two.`,
        `"${name}" 出现了两次，只有最后一个会生效。请合并。`,
      ),
    }));
}

function expectsSomething({ contains, omits, maxTokens, tools, snapshot }: Expectations): boolean {
  return Boolean(contains?.length || omits?.length || maxTokens !== undefined || tools || snapshot);
}

const NO_EXPECTATION = t(
  'This test expects nothing, so it could never fail. Give contains, omits, maxTokens, tools or snapshot.',
  '此测试没有任何期望，永远不会失败。请写明 contains、omits、maxTokens、tools 或 snapshot。',
);

/** A test's name in the form to compare. Names that differ in case would share a snapshot on Windows and macOS. */
export function nameIdentity(name: string): string {
  return name.normalize().toLowerCase();
}

function writtenTest(
  node: JsonNode,
  index: number,
  faultsBySchema: readonly SchemaFault[],
  taken: Set<string>,
): WrittenTest {
  const nameNode = propertyAt(node, 'name')?.value;
  const expect = propertyAt(node, 'expect');
  const written = nameNode?.type === 'string' ? String(nameNode.value) : '';
  const faults = [...describe(faultsBySchema), ...repeatedKeys(node), ...repeatedKeys(expect?.value)];
  if (nameNode && written !== '' && taken.has(nameIdentity(written))) {
    const message = t(
      `Another test is named "${written}". Give each its own name.`,
      `已有名为“${written}”的测试。请为每个测试取不同的名称。`,
    );
    faults.push({ span: spanOf(nameNode), message });
  }
  taken.add(nameIdentity(written));
  const test = valueOf(node) as ProfileTest;
  if (faults.length === 0 && expect && !expectsSomething(test.expect))
    faults.push({ span: spanOf(expect.key), message: NO_EXPECTATION });
  return { name: written || `#${index + 1}`, node, faults, test: faults.length === 0 ? test : undefined };
}

function broken(message: Text, span = START): TestFile {
  return { faults: [{ span, message }], tests: [] };
}

function missingProfile(files: Files, path: string): TestFault[] {
  if (profileTestedBy(files, path) !== undefined) return [];
  const name = `${testedStem(path)}.profile.tsx`;
  const message = t(
    `There is no ${name} beside this file, so its tests cannot run. Name the file after its profile.`,
    `同目录下没有 ${name}，这些测试无法运行。请让文件名与 Profile 一致。`,
  );
  return [{ span: START, message }];
}

/** Reads the test file at a path. Undefined when there is no such file. */
export const testFileAt = query((files, path): TestFile | undefined => {
  const file = files.read(path);
  const reason = files.failure(path)?.reason;
  if (reason) return broken(t(`The file cannot be read: ${reason.en}.`, `无法读取该文件：${reason.zh}。`));
  if (!file) return undefined;
  const { root, fault, tooDeep } = parseJson(file.text, { comments: true });
  if (tooDeep)
    return broken(
      t(`It nests deeper than the limit of ${MAX_NESTING} levels.`, `嵌套超过了 ${MAX_NESTING} 层的上限。`),
    );
  if (!root || fault) {
    const { en, zh } = fault && file.text.trim() ? fault.reason : t('it is empty', '文件为空');
    return broken(t(`The file is not valid JSON: ${en}.`, `文件不是有效的 JSON：${zh}。`), fault?.span);
  }
  const all = schemaFaults(root, asSchema(TEST_FILE));
  const ofTest = (index: number | undefined): SchemaFault[] => all.filter(({ path }) => path[1] === index);
  const list = propertyAt(root, 'tests')?.value;
  const taken = new Set<string>();
  return {
    faults: [...describe(ofTest(undefined)), ...repeatedKeys(root), ...missingProfile(files, path)],
    tests: (list?.type === 'array' ? (list.children ?? []) : []).map((node, index) =>
      writtenTest(node, index, ofTest(index), taken),
    ),
  };
});
