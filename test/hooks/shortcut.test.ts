import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PROFILE_FAULT } from '../support/oneFaultEach';
import { workspace } from '../support/workspace';
import { conversation, findingsIn } from './support';

const USER = 'workspace/.nbook/agent/profiles';
const SYSTEM = 'assets/workspace/.nbook/agent/profiles';
const profile = (key: string, head = '') =>
  PROFILE_FAULT.fixed.replace('"critic"', `"${key}"`).replace('\n\n', `\n${head}\n`);

/** The texts that each file may have. The first is clean. */
const VERSIONS = {
  [`${USER}/a.profile.tsx`]: [
    profile('a'),
    profile('b'),
    profile('s'),
    profile('t'),
    profile('a', 'import "./gone";'),
    'export default {',
  ],
  [`${USER}/b.profile.tsx`]: [profile('b'), profile('a'), profile('b', 'import "./helper";')],
  [`${USER}/c.profile.tsx`]: [profile('c'), profile('c', 'import "./helper";'), profile('b')],
  [`${USER}/helper.ts`]: ['export {};', 'import "./gone";'],
  [`${SYSTEM}/s.profile.tsx`]: [profile('s'), profile('t'), profile('a')],
  'workspace/.nbook/config.json': ['{}', '{"agent": {"profiles": {"a": {}}}}'],
};

const edit = fc.constantFrom(
  ...Object.entries(VERSIONS).flatMap(([name, texts]) => texts.map((text) => ({ [name]: text }))),
);

test('a hook that checks only some profiles again misses no finding that a whole check gains, and invents none', async () => {
  const ws = workspace(Object.fromEntries(Object.entries(VERSIONS).map(([name, [clean]]) => [name, clean])));
  const agent = conversation(ws);
  const whole = async (): Promise<string[]> =>
    (await ws.json('check')).diagnostics
      .filter(({ severity }) => /error|warning/.test(severity))
      .map(({ file, line, rule }) => `${file}:${line} ${rule}`);
  const withoutLine = (finding: string) => finding.replace(/:\d+/, '');
  const filesTold = new Set<string>();
  let before = await whole();
  for (const files of fc.sample(edit, { numRuns: 60, seed: 1 })) {
    const told = findingsIn(await agent.call(files));
    const now = await whole();
    const gained = now.filter((finding) => !before.map(withoutLine).includes(withoutLine(finding)));
    expect(told, JSON.stringify(Object.keys(files))).toEqual(expect.arrayContaining(gained));
    expect(now).toEqual(expect.arrayContaining(told));
    for (const finding of told) if (!finding.startsWith(Object.keys(files)[0])) filesTold.add(finding.split(':')[0]);
    before = now;
  }
  // The point is an edit whose finding lies in another file.
  expect(filesTold.size).toBeGreaterThan(1);
});
