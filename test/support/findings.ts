/**
 * Rule tests look like the user's files. `⟦rule-name|text⟧` marks the exact span of an expected finding, and
 * `⟦rule-name⟧` only its line. `⟦rule-name~some words|text⟧` also wants these words in the English message. The name
 * may leave out the family, and marks may nest. Each check is repeated with CRLF, and with a byte-order mark.
 */
import { expect } from 'vitest';
import { CheckRun } from '../../server/src/core/checking/checkRun';
import type { Text } from '../../server/src/core/language';
import { relative } from '../../server/src/core/paths';
import { TextFile } from '../../server/src/core/text/textFile';
import { registry } from '../../server/src/service';
import { MEMORY_ROOT, memoryWorkspace } from './memoryDisk';
import type { Fixture } from './workspace';

type Texts = Readonly<Record<string, string>>;

const SPELLINGS = {
  plain: (text: string) => text,
  crlf: (text: string) => text.replace(/\r?\n/g, '\r\n'),
  bom: (text: string) => (text === '' || text.startsWith('\uFEFF') ? text : `\uFEFF${text}`),
};

function mapTexts(texts: Texts, change: (text: string, name: string) => string): Texts {
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, change(text, name)]));
}

function parseMarks(marked: Texts) {
  const marks: { file: string; rule: string; words?: string; start: number; end?: number }[] = [];
  const texts = mapTexts(marked, (source, file) => {
    const open: typeof marks = [];
    let removed = 0;
    return source.replace(/⟦([\w/-]+)(?:~([^|⟧]+))?([|⟧])|⟧/g, (found, rule, words, kind, index) => {
      const offset = index - removed;
      removed += found.length;
      if (!rule) open.pop()!.end = offset;
      else marks.push({ file, rule: rule.split('/').at(-1), words, start: offset });
      if (kind === '|') open.push(marks.at(-1)!);
      return '';
    });
  });
  return { texts, marks };
}

export async function checkInMemory(fixture: Fixture) {
  const memory = memoryWorkspace(fixture);
  const files = memory.files();
  const run = await new CheckRun(registry, files, [MEMORY_ROOT]).run();
  return { ...memory, store: files, run, diagnostics: run.diagnostics() };
}

/** Every placeholder of the rule's messages has a value, and the Chinese is Chinese. */
function expectReadable(id: string, { en, zh }: Text) {
  const placeholders = JSON.stringify(registry.rules.get(id)!.messages).match(/(?<!=)\{\w+\}/g) ?? [];
  for (const sign of [...placeholders, '[object Object]']) expect(en + zh, id).not.toContain(sign);
  expect(zh, id).toMatch(/\p{Script=Han}/u);
}

/** Asserts all errors and warnings, and the infos and hints of the rules that are marked or named in `also`. */
export async function expectFindings(marked: Texts, { also = [] as string[] } = {}) {
  const { texts, marks } = parseMarks(marked);
  const watched = new Set([...marks.map(({ rule }) => rule), ...also.map((rule) => rule.split('/').at(-1))]);
  const describe = (file: string, rule: string, start: number, end?: number) => {
    const text = new TextFile(file, texts[file] ?? '');
    const { line, character } = text.positionAt(start);
    return `${rule} ${file}:${line + 1}${end === undefined ? '' : `:${character + 1} ${text.slice({ start, end })}`}`;
  };
  const describeMark = ({ file, rule, start, end }: (typeof marks)[number]) => describe(file, rule, start, end);
  const wanted = marks.map(describeMark).sort();
  for (const [spelling, spell] of Object.entries(SPELLINGS)) {
    const { diagnostics } = await checkInMemory(mapTexts(texts, spell));
    for (const { rule, message } of diagnostics) expectReadable(rule, message);
    const found = diagnostics.flatMap(({ path, rule: id, span, severity, message }) => {
      const file = relative(MEMORY_ROOT, path);
      const rule = id.split('/')[1];
      if (severity !== 'error' && severity !== 'warning' && !watched.has(rule)) return [];
      const forms = [describe(file, rule, span.start, span.end), describe(file, rule, span.start)];
      const fitting = marks.filter(({ words = '' }) => message.en.includes(words)).map(describeMark);
      return [forms.find((form) => fitting.includes(form)) ?? `${forms[0]} (${message.en})`];
    });
    expect(found.sort(), spelling).toEqual(wanted);
  }
}

/** Asserts the files that `--fix`, or `--fix-unsafe`, leaves, and that a second run changes nothing. */
export async function expectFixed(before: Texts, after: Texts, { unsafe = false } = {}) {
  const { texts } = parseMarks(before);
  for (const [spelling, spell] of Object.entries(SPELLINGS)) {
    const { run, writer, content, path } = await checkInMemory(mapTexts(texts, spell));
    await run.fix(writer, { unsafe });
    for (const [name, text] of Object.entries(after)) {
      const actual = content.get(path(name))?.toString();
      // A file that is new, or has no line break, has no line ends to keep; and a fix may be to remove the mark.
      const keepsForm = texts[name]?.includes('\n') && (spelling !== 'bom' || actual?.startsWith('\uFEFF') || !unsafe);
      expect(keepsForm ? actual : actual?.replace(/^\uFEFF/, ''), `${name}, ${spelling}`).toBe(
        keepsForm ? spell(text) : text,
      );
    }
    expect((await run.fix(writer, { unsafe })).applied, `a second pass, ${spelling}`).toBe(0);
  }
}

/** For editor features: the workspace, and the place that `‸` marks in one of its files. */
export function cursorIn(marked: Texts) {
  const [name, text] = Object.entries(marked).find(([, each]) => each.includes('‸')) ?? Object.entries(marked).at(-1)!;
  const memory = memoryWorkspace({ ...marked, [name]: text.replace('‸', '') });
  const files = memory.files();
  const paths = [...memory.content.keys()].filter((path) => registry.claims(path)).sort();
  return {
    files,
    file: files.read(memory.path(name))!,
    offset: Math.max(0, text.indexOf('‸')),
    folders: [MEMORY_ROOT],
    paths,
  };
}
