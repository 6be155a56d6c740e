import * as fs from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { canDeclareEncoding, SETTINGS_FILE } from '../../server/src/core/files/settingsFile';
import { globFor } from '../../server/src/core/globs';
import { editorOn } from '../lsp/editorOn';
import { checkInMemory } from '../support/findings';
import {
  ALL_FAULTY_FILES,
  CSF_FAULT,
  DEVCODEX_FAULT,
  FAULTS,
  PROFILE_FAULT,
  SUPPRESSIBLE_CSF_FAULT,
} from '../support/oneFaultEach';
import { workspace, type Fixture } from '../support/workspace';
import { claimedIn, FAILING, type Texts } from './corpus';

const mixed = (text: string) => text.replace(/(.*\n.*)\n/g, '$1\r\n');
const encoded =
  (encoding: string, mark = '') =>
  (text: string) =>
    iconv.encode(mark + text.replaceAll('\n', '\r\n'), encoding);

const FORMS: Record<string, (text: string) => string | Buffer> = {
  'mixed line ends': mixed,
  'no final newline': (text) => text.replace(/\n$/, ''),
  'UTF-16LE': encoded('utf-16le', '\uFEFF'),
  'UTF-16BE': encoded('utf-16be', '\uFEFF'),
  GB18030: encoded('gb18030'),
};

/** Only our own files: a host's `package.json` is not for us to decode, and the settings are always UTF-8. */
function savedAs(form: (text: string) => string | Buffer, texts: Texts): Fixture {
  const names = claimedIn(texts).filter((name) => canDeclareEncoding(`/${name}`));
  const saved = { ...texts, ...Object.fromEntries(names.map((name) => [name, form(texts[name])])) };
  if (form !== FORMS.GB18030) return saved;
  const settings = JSON.parse(texts[SETTINGS_FILE] ?? '{}');
  const overrides = [...(settings.overrides ?? []), { files: names.map(globFor), encoding: 'gb18030' }];
  return { ...saved, [SETTINGS_FILE]: JSON.stringify({ ...settings, overrides }) };
}

/** The findings, and the texts that the safe fixes leave. */
async function outcomeOf(fixture: Fixture) {
  const { diagnostics, run, writer, content, files } = await checkInMemory(fixture);
  await run.fix(writer, { unsafe: false });
  return {
    findings: diagnostics
      .filter(({ rule }) => rule !== 'core/encoding')
      .map(({ rule, path, range: { start } }) => `${rule} ${path}:${start.line}:${start.character}`),
    texts: [...content.keys()]
      .filter((path) => !path.endsWith(SETTINGS_FILE))
      .map((path) => files().read(path)?.text.trimEnd()),
  };
}

/** Their subject is the stored bytes, a digest of them, or the settings. */
const ABOUT_BYTES = /\/(receipt-|json-bom)|^core\//;

describe.each(Object.entries(FORMS))('with %s', (_, form) => {
  test("every rule's example has the same findings and fixes", async () => {
    for (const [rule, texts] of FAILING.filter(([id]) => !ABOUT_BYTES.test(id))) {
      expect.soft(await outcomeOf(savedAs(form, texts)), rule).toEqual(await outcomeOf(texts));
    }
  });

  test('--fix keeps every other byte, in each family', async () => {
    const folder = workspace(savedAs(form, ALL_FAULTY_FILES));
    await folder.run('check', '--fix');
    for (const { file, fixed } of FAULTS) expect(fs.readFileSync(folder.path(file))).toEqual(Buffer.from(form(fixed)));
  });

  test('a suppression works', async () => {
    const suppressed = ({ file, files, rule, at }: typeof CSF_FAULT, comment: (text: string) => string) => {
      const directive = comment(`agent-contracts-disable-next-line ${rule} -- 有意为之`);
      return { [file]: files[file].replace(new RegExp(`^(?=.*${at})`, 'm'), `${directive}\n`) };
    };
    const texts = {
      ...suppressed(SUPPRESSIBLE_CSF_FAULT, (text) => `<!-- ${text} -->`),
      ...suppressed(PROFILE_FAULT, (text) => `// ${text}`),
    };
    expect((await outcomeOf(savedAs(form, texts))).findings.join()).not.toMatch(/wrong-inbox|tool-binding|core\//);
  });
});

test('after astral characters, the command line and the server count the same UTF-16 columns', async () => {
  const astral = (text: string) => text.replace('toolset(b', 'toolset(/* 😀𠮷 */ b');
  const files = { ...DEVCODEX_FAULT.files, [PROFILE_FAULT.file]: astral(PROFILE_FAULT.files[PROFILE_FAULT.file]) };
  const { client, folder } = await editorOn(files);
  const { diagnostics } = await folder.json('check');
  for (const { file, rule, at, fixed } of [DEVCODEX_FAULT, PROFILE_FAULT]) {
    const { line, column, endColumn } = diagnostics.find((each) => each.rule === rule);
    const text = files[file].split('\n')[line - 1];
    expect([text.indexOf('😀') < column, at]).toEqual([
      true,
      expect.stringContaining(text.slice(column - 1, endColumn - 1)),
    ]);
    await client.open(file);
    const { range } = (await client.diagnostics(file)).find(({ code }) => code === rule)!;
    expect(range).toEqual({
      start: { line: line - 1, character: column - 1 },
      end: { line: line - 1, character: endColumn - 1 },
    });
    await client.perform((await client.actions(file, range))[0]);
    expect(client.text(file)).toBe(astral(fixed));
  }
});

test.each(['我的 项目/100% #1 [a](b) %41', '😀/$HOME & {x}'])(
  'a workspace in %s is checked and fixed',
  async (place) => {
    const files = Object.fromEntries(
      Object.entries(ALL_FAULTY_FILES).map(([name, text]) => [`${place}/${name}`, text]),
    );
    const { client, folder } = await editorOn(files, { folders: [place] });
    const plain = (await workspace(ALL_FAULTY_FILES).findings()).map((each) => each.replace(' ', ` ${place}/`));
    expect([await folder.findings(place), await client.findings()]).toEqual([plain, plain.toSorted()]);
    await folder.runIn(place, 'check', '--fix');
    expect(FAULTS.map(({ file }) => folder.read(`${place}/${file}`))).toEqual(FAULTS.map(({ fixed }) => fixed));
  },
);

test('linked files, in a workspace that is named through a link, are fixed and stay links', async () => {
  const folder = workspace(ALL_FAULTY_FILES);
  FAULTS.forEach(({ file }, index) => {
    fs.renameSync(folder.path(file), folder.path(`../real-${index}`));
    fs.symlinkSync(folder.path(`../real-${index}`), folder.path(file));
  });
  fs.symlinkSync('work', folder.path('../link'));
  expect((await folder.runIn('../link', 'check', '--fix')).status).toBe(0);
  FAULTS.forEach(({ file, fixed }, index) => {
    expect([fs.lstatSync(folder.path(file)).isSymbolicLink(), folder.read(`../real-${index}`)]).toEqual([true, fixed]);
  });
});
