import { expect, test } from 'vitest';
import { mergePolicy, policyFaults, UNKNOWN_VALUE } from '../../../server/src/profile/upstream/policy';

test.each([
  [{ fileChangeNotice: { diffMaxChars: 0 }, compaction: { keepRecent: { kind: 'percent', value: 1 } } }, []],
  [{ summarizer: UNKNOWN_VALUE, compaction: { trigger: { kind: UNKNOWN_VALUE, value: -1 } } }, []],
  [{ fileChangeNotice: { diffMaxChars: 8193 } }, ['invalid fileChangeNotice.diffMaxChars']],
  [{ compaction: { trigger: { kind: 'autoReserve', value: 1 } } }, ['unknown-key compaction.trigger.value']],
  [
    { compaction: { trigger: { kind: 'tokens' }, keepRecent: { value: 1 } } },
    ['missing compaction.trigger.value', 'missing compaction.keepRecent.kind'],
  ],
  [{ summarizer: null, constructor: {} }, ['invalid summarizer', 'unknown-key constructor']],
])('%j has the faults %j', (policy, faults) => {
  expect(policyFaults(policy).map(({ kind, path }) => `${kind} ${path.join('.')}`)).toEqual(faults);
});

test('each field is inherited by itself, and one with a kind is replaced whole', () => {
  const { fields } = mergePolicy({
    profile: { compaction: { trigger: { kind: 'percent', value: 0.8 }, enabled: false } },
    'project-profile': { compaction: { trigger: { kind: 'autoReserve' } } },
  });
  expect(
    fields.filter(({ layer }) => layer !== 'default').map(({ name, layer, value }) => [name, layer, value]),
  ).toEqual([
    ['enabled', 'profile', false],
    ['trigger', 'project-profile', { kind: 'autoReserve' }],
  ]);
});
