/** The syntax of the configuration files and the marker. */
import { allProperties, parseJson, spanOf, type JsonNode } from '../../core/json/document';
import { t } from '../../core/language';
import { defineRule, type Fix } from '../../core/rules/rule';
import type { Span, TextFile } from '../../core/text/textFile';
import { showKey } from '../model/config/display';
import { jsonFile } from './checkers';
import { dropLeniencies } from '../../core/json/edits';
import { inFile, OWN } from './examples';
import { onProperty } from './subjects';

const EXAMPLE = `${OWN}/config.json`;
const SOUND = '{\n  "mode": "dev"\n}\n';

function strictening(file: TextFile): Fix[] {
  const { root, fault } = parseJson(file.text, { comments: true });
  if (fault || root?.type !== 'object') return [];
  const title = t('Remove comments and trailing commas', '删除注释和末尾逗号');
  return [{ title, safety: 'unsafe', changes: [{ path: file.path, edits: dropLeniencies(file, root) }] }];
}

/** Where to report a syntax fault. A trailing comma is included: the parser notices it only at the next bracket. */
function faultSpan({ text }: TextFile, span: Span): Span {
  const before = text.slice(0, span.start).trimEnd();
  return before.endsWith(',') && /[}\]]/.test(text.charAt(span.start))
    ? { start: before.length - 1, end: span.end }
    : span;
}

export const jsonInvalid = defineRule({
  id: 'devcodex/json-invalid',
  severity: 'error',
  summary: t('A configuration file or the marker is not strict JSON.', '配置文件或布局标记不是严格的 JSON。'),
  explanation: t(
    'DevCodex reads `config.json`, `config.local.json` and `layout.json` as strict JSON: no comments and no trailing commas. A configuration must be an object. Only the first fault is reported, and the file counts as absent until it is mended.',
    'DevCodex 按严格 JSON 读取 `config.json`、`config.local.json` 和 `layout.json`：不允许注释和末尾逗号，配置的根节点必须是对象。只报告第一处错误；修正之前，该文件视为不存在。',
  ),
  messages: {
    syntax: t(
      'This is not strict JSON: {reason}. The file counts as absent until it is mended.',
      '这不是严格的 JSON：{reason}。修正之前，此文件视为不存在。',
    ),
    empty: t(
      'The file is empty, which is no JSON. Write {} or delete it.',
      '文件为空，不是合法的 JSON。请写入 {} 或删除此文件。',
    ),
    root: t(
      'A configuration must be an object. Put its keys inside { }.',
      '配置的根节点必须是对象。请把各键写在 { } 中。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Remove comments and trailing commas.', '删除注释和末尾逗号。') },
  example: inFile(EXAMPLE, '{\n  "mode": "dev", // while we build\n}\n', SOUND),
  silencesOthers: true,
  on: jsonFile,
  check({ file, document: { root, fault }, isMarker }, report) {
    const { path } = file;
    if (file.text.trim() === '') report({ path, span: file.line(0), message: 'empty' });
    else if (fault)
      report({
        path,
        span: faultSpan(file, fault.span),
        message: 'syntax',
        values: { reason: fault.reason },
        fixes: strictening(file),
      });
    else if (root && root.type !== 'object' && !isMarker) report({ path, span: spanOf(root), message: 'root' });
  },
});

export const jsonDuplicateKey = defineRule({
  id: 'devcodex/json-duplicate-key',
  severity: 'warning',
  summary: t('An object repeats a key.', '对象中有重复的键。'),
  explanation: t(
    'Only the last value counts, even when both are objects, so the earlier one is lost without a word.',
    '只有最后一个值生效，即使两者都是对象也不会合并，因此前面的值会悄悄丢失。',
  ),
  messages: {
    found: t(
      '"{key}" is already set on line {line}, and only the last counts. Keep one.',
      '“{key}”已在第 {line} 行设置，只有最后一个生效。请只保留一个。',
    ),
  },
  example: inFile(EXAMPLE, '{\n  "mode": "prod",\n  "mode": "dev"\n}\n', SOUND),
  on: jsonFile,
  check({ file, object }, report) {
    const visit = (node: JsonNode): void => {
      const firsts = new Map<string, JsonNode>();
      for (const property of allProperties(node)) {
        const first = firsts.get(property.name);
        if (!first) firsts.set(property.name, property.key);
        else {
          const values = { key: showKey(property.name), line: file.positionAt(first.offset).line + 1 };
          report({ ...onProperty(file, property), message: 'found', values });
        }
      }
      node.children?.forEach(visit);
    };
    if (object) visit(object);
  },
});

export const jsonBom = defineRule({
  id: 'devcodex/json-bom',
  severity: 'info',
  summary: t('A configuration file or the marker begins with a byte-order mark.', '配置文件或布局标记以 BOM 开头。'),
  explanation: t(
    "We read such a file, but DevCodex's hooks cannot. Some Windows tools, such as PowerShell 5, add the mark.",
    '我们可以读取这样的文件，但 DevCodex 的 hook 不能。某些 Windows 工具（如 PowerShell 5）会自动加上 BOM。',
  ),
  messages: {
    found: t(
      "DevCodex's hooks cannot read JSON that begins with a byte-order mark. Save it as UTF-8 without one.",
      'DevCodex 的 hook 无法读取以 BOM 开头的 JSON。请另存为不带 BOM 的 UTF-8。',
    ),
  },
  fix: { safety: 'unsafe', description: t('Remove the mark.', '移除 BOM。') },
  example: inFile(EXAMPLE, `\uFEFF${SOUND}`, SOUND),
  on: jsonFile,
  check({ file, object }, report) {
    // Only UTF-8 with a mark is reported here. The core reports other encodings.
    if (!object || !file.storage.bom || file.storage.encoding !== 'utf-8') return;
    const { path } = file;
    const fix: Fix = {
      title: t('Remove the byte-order mark', '移除 BOM'),
      safety: 'unsafe',
      changes: [{ path, convertToUtf8: true }],
    };
    report({ path, span: file.line(0), message: 'found', fixes: [fix] });
  },
});
