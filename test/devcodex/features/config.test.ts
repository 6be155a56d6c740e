import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { localize } from '../../../server/src/core/language';
import { profileFeatures as features } from '../../../server/src/devcodex/features';
import { cursorIn } from '../../support/findings';
import { MEMORY_ROOT } from '../../support/memoryDisk';
import { API, BASE, policies, WEB, WORKSPACE } from '../fixtures';

const BASE_TEXT =
  '{\n  "mode": "prod",\n  "apiKey": "hunter2",\n  "extensions": {"devcodex": {"autoAliases": ["@a"], "git": {"collaborationMode": "team"}}}\n}\n';
const FILES = { ...WORKSPACE, [`${BASE}/config.json`]: BASE_TEXT };
const inOverlay = (text: string) => cursorIn({ ...FILES, [`${API}/config.json`]: text });
const inBase = (overlays: object) =>
  cursorIn({ ...FILES, ...overlays, [`${BASE}/config.json`]: BASE_TEXT.replace('"mode', '"mo‸de') });
const en = (label) => localize(label, 'en');

describe('completion', () => {
  const accept = (text: string, label: string) => {
    const cursor = inOverlay(text);
    const item = features.completion!(cursor).find((each) => each.label === label)!;
    return (
      cursor.file.text.slice(0, item.span.start) + (item.text ?? item.label) + cursor.file.text.slice(item.span.end)
    );
  };

  test.each([
    ['{‸}', 'mode', '{"mode": "${1|dev,prod|}"}'],
    ['{\n  "mo‸\n  "agent": "codex"\n}', 'mode', '{\n  "mode": "${1|dev,prod|}",\n  "agent": "codex"\n}'],
    ['{"mo‸": "dev"}', 'mode', '{"mode": "dev"}'],
    ['{"mode": "dev", ext‸}', 'extensions', '{"mode": "dev", "extensions": {$1}}'],
    ['{"mode": ‸}', '"dev"', '{"mode": "dev"}'],
    ['{"mode": "p‸", "agent": "codex"}', '"prod"', '{"mode": "prod", "agent": "codex"}'],
    [
      policies('"concurrency": {"readOnly": {"enabled": t‸'),
      'true',
      policies('"concurrency": {"readOnly": {"enabled": true'),
    ],
  ])('%j with %s', (text, label, wanted) => expect(accept(text, label)).toBe(wanted));

  test('it leaves out present keys, and shows what is inherited', () => {
    const details = (text: string) =>
      Object.fromEntries(
        features.completion!(inOverlay(text)).map(({ label, detail }) => [label, detail && en(detail)]),
      );
    expect(details('{"agent": "codex", ‸}')).toEqual({
      mode: 'inherits "prod"',
      apiKey: 'inherits "***"',
      pluginVersion: 'a string',
      extensions: 'merges with the base',
    });
    expect(details(policies('"git": {"collaborationMode": "‸"}'))).toEqual({
      '"unverified"': 'default',
      '"solo"': undefined,
      '"team"': 'inherited from the base',
    });
  });
});

test('a hover gives the meaning, the default, the effect and the other layers', () => {
  expect(en(features.hover!(inOverlay('{"mo‸de": "dev"}'))!.markdown)).toBe(
    '`mode`: one of "dev", "prod"\n\nThe session\'s ENV_MODE.\n\n- Default: `"prod"`\n- In effect: `"dev"` (project)\n- Overrides the base\'s `"prod"`',
  );
  const overlays = { [`${API}/config.json`]: '{"mode": "dev"}', [`${WEB}/config.json`]: '{}' };
  expect(en(features.hover!(inBase(overlays))!.markdown)).toMatch(/- Overridden by api \(`"dev"`\)$/);
});

test('definition leads to the base, and references to the overlays', () => {
  const start = BASE_TEXT.indexOf('"mode"');
  expect(features.definition!(inOverlay('{"mo‸de": "dev"}'))).toEqual([
    { path: `${MEMORY_ROOT}/${BASE}/config.json`, span: { start, end: start + 6 } },
  ]);
  expect(features.references!(inBase({ [`${WEB}/config.json`]: '{"mode": "dev"}' }))).toEqual([
    { path: `${MEMORY_ROOT}/${BASE}/config.json`, span: { start, end: start + 6 }, isDeclaration: true },
    { path: `${MEMORY_ROOT}/${WEB}/config.json`, span: { start: 1, end: 7 } },
  ]);
});

test('hints mark overridden leaves, also in half-typed text', () => {
  const cursor = inOverlay(
    '{"mode": "dev", "agent": "codex", "extensions": {"devcodex": {"autoAliases": ["@a"], "git": {‸',
  );
  expect(
    features.inlayHints!(cursor).map(({ offset, label }) => [cursor.file.text.slice(offset - 5, offset), en(label)]),
  ).toEqual([
    ['"dev"', 'overrides "prod"'],
    ['"@a"]', 'same as base'],
  ]);
});

const documentOf = (cursor) =>
  en(features.documents!.config(cursor, JSON.stringify({ home: MEMORY_ROOT, name: 'api' })));

test('the effective document is JSONC that follows unsaved text', () => {
  const cursor = inOverlay('{"mode": "dev", "agent": 1}‸');
  expect(parse(documentOf(cursor))).toMatchObject({
    mode: 'dev',
    extensions: { devcodex: { git: { collaborationMode: 'team' } } },
  });
  expect(documentOf(cursor)).toContain('"mode": "dev", // project, line 1, overrides "prod"');
  cursor.files.setOpenText(cursor.file.path, '{"mode": ');
  expect(documentOf(cursor)).toMatch(/config\.json is left out: on line 1[^]*"mode": "prod", \/\/ base, line 2/);
});

test.each(['{"api‸Key": "hunter2"}', '{"api‸Key": "hunter2b', '{"apiKey": ‸}', '{‸}'])(
  'nothing shows a secret for %s',
  (text) => {
    const cursor = inOverlay(text);
    const project = { home: MEMORY_ROOT, name: 'api' } as never;
    const shown = [
      features.hover!(cursor),
      features.completion!(cursor),
      features.inlayHints!(cursor),
      documentOf(cursor),
      features.lookups!['devcodex.inherited'](cursor, project),
    ];
    expect(JSON.stringify(shown)).toContain('***');
    expect(JSON.stringify(shown)).not.toContain('hunter2');
  },
);

test('the active file decides the project', () => {
  const cursor = inOverlay('{}‸');
  const ask = (name?: string) =>
    features.lookups!['devcodex.projects'](cursor, { path: name && `${MEMORY_ROOT}/${name}` } as never) as {
      active;
      all;
    };
  expect(
    ['web/src/a.ts', `${API}/config.json`, `${BASE}/README.md`, 'notes.md'].map((name) => ask(name).active?.name),
  ).toEqual(['web', 'api', '__workspace__', undefined]);
  expect(ask().all.map(({ name }) => name)).toEqual(['api', 'web', '__workspace__']);
});
