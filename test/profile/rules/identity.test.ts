import { describe, expect, test } from 'vitest';
import { checkInMemory, expectFindings } from '../../support/findings';
import {
  check,
  fixes,
  KIT,
  messagesOf,
  profile,
  sampleText,
  SYSTEM_ROOT,
  USE_KIT,
  USER_ROOT,
  type Sample,
} from '../support';

const marked = (rule: string, key = 'critic', sample: Sample = {}) =>
  sampleText({ ...sample, key }).replace(`key: "${key}"`, `⟦${rule}|key: "${key}"⟧`);

describe('keys', () => {
  test('a key that is not the stem can be set, or the file renamed', async () => {
    await fixes({ key: 'reviewer', stem: 'critic' }, {});
    const { diagnostics } = await checkInMemory(profile({ key: 'reviewer', stem: 'critic' }));
    expect(diagnostics[0].commands[0].arguments).toMatchObject([{ name: 'reviewer.profile.tsx' }]);
  });

  test('a key that would leave the folder is not offered as a name', async () => {
    const { diagnostics } = await checkInMemory(profile({ key: '../x', stem: 'critic' }));
    expect(diagnostics[0].commands).toEqual([]);
  });

  test('a locked stem gives one finding in the user root, and only a warning elsewhere', () =>
    expectFindings({
      [`${USER_ROOT}/writer.profile.tsx`]: marked('builtin-key-changed', 'retrieval'),
      [`${SYSTEM_ROOT}/writer.profile.tsx`]: marked('filename-mismatch', 'mine'),
    }));

  test('duplicates count within one root only', () =>
    expectFindings({
      ...profile(marked('duplicate-key')),
      ...profile(marked('duplicate-key'), `${USER_ROOT}/build`),
      ...profile({}, SYSTEM_ROOT),
      ...profile({}, 'drafts'),
      ...profile({}, 'drafts/more'),
    }));

  test('a key that does not resolve is no duplicate', () =>
    expectFindings({ ...profile(), ...profile({ members: { manifest: 'make()' } }, `${USER_ROOT}/old`) }));

  test('an override is noted only when its text differs', async () => {
    const system = profile({}, `${SYSTEM_ROOT}/builtin`);
    await check(sampleText().replaceAll('\n', '\r\n'), system, ['shadows-system']);
    await check(marked('shadows-system', 'critic', { prompt: '' }), system);
  });

  test('appRoot pairs a user root with a program elsewhere', () =>
    expectFindings({
      'agent-contracts.json': '{"profile": {"appRoot": "app"}}\n',
      ...profile({}, `app/${SYSTEM_ROOT}`),
      ...profile(marked('shadows-system', 'critic', { prompt: '' }), `data/${USER_ROOT}`),
    }));
});

describe('locked schemas', () => {
  const retrieval = (initial: string, rest: Sample['members'] = {}, top?: string): Sample => ({
    key: 'retrieval',
    top,
    members: { initialSchema: initial, outputSchema: 'RetrievalOutputSchema', ...rest },
  });
  const differences = (sample: Sample, others = {}) =>
    messagesOf({ ...KIT, ...others, ...profile(sample) }, 'builtin-schema-locked');

  test.each([
    'RetrievalInitialSchema',
    'Type.Object({prompt: Type.String({description: "x"})}, {additionalProperties: false})',
    'Type.Object({prompt: Type.Any()})',
    'Type.Object({...kit})',
    'kit.schema',
    '{type: "object"}',
  ])('%s agrees', async (schema) => expect(await differences(retrieval(schema, {}, USE_KIT))).toEqual([]));

  test.each([
    'Type.Object({})',
    'Type.Object({prompt: Type.Optional(Type.String())})',
    'Type.Object({prompt: Type.Number()})',
    'Type.Object({...kit, limit: Type.Number()})',
    'WriterInitialSchema',
  ])('%s differs', async (schema) => expect(await differences(retrieval(schema, {}, USE_KIT))).toHaveLength(1));

  test('absent differs from present, once for each schema', async () => {
    const found = await differences(
      retrieval('RetrievalInitialSchema', { outputSchema: undefined, payloadSchema: 'Type.Object({})' }),
    );
    expect(found).toHaveLength(2);
    expect(found[0]).toMatch(/behaviour and prompt, but not the shape of inputs and output.*built-in table/);
  });

  test('the system file is the baseline, and the order of a union does not count', async () => {
    const union = (a: string, b: string) =>
      retrieval(`Type.Object({m: Type.Union([Type.Literal("${a}"), Type.Literal("${b}")])})`);
    const system = profile(union('a', 'b'), SYSTEM_ROOT);
    expect(await differences(union('b', 'a'), system)).toEqual([]);
    expect(await differences(union('b', 'c'), system)).toEqual([expect.stringMatching(/in "m".*assets\/workspace/)]);
  });

  test('adhoc has its own input and no output', async () => {
    const initial =
      'systemPrompt: Type.String(), name: Type.Optional(Type.String()), outputSchema: Type.Optional(Type.Any())';
    expect(await differences({ key: 'adhoc', initial })).toEqual([]);
    expect(await differences({ key: 'adhoc' })).toHaveLength(1);
  });

  test('a system or loose file is not locked', () =>
    expectFindings({ ...profile({ key: 'writer' }, SYSTEM_ROOT), ...profile({ key: 'writer' }, 'drafts') }));

  test('the fix leaves no error', async () => {
    const { run, writer } = await checkInMemory(profile({ key: 'writer', initial: 'a: Type.String()' }));
    await run.fix(writer, { unsafe: true });
    expect(run.diagnostics().filter(({ severity }) => severity !== 'info')).toEqual([]);
  });
});
