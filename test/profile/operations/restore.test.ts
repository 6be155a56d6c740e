import { expect, test } from 'vitest';
import { workspace } from '../../support/workspace';
import { INSTALLATION, profile, SYSTEM, USER } from './fixtures';

const OVERRIDE = `${USER}/researcher.profile.tsx`;

test('the override is renamed, past the backups that are there', async () => {
  const ws = workspace({ ...INSTALLATION, [`${OVERRIDE}.bak`]: 'first', [`${OVERRIDE}.bak.2`]: 'second' });
  const wanted = {
    key: 'researcher',
    file: OVERRIDE,
    backup: `${OVERRIDE}.bak.3`,
    system: `${SYSTEM}/researcher.profile.tsx`,
  };
  expect(await ws.json('profile', 'restore', 'researcher', '--dry-run')).toEqual({ ...wanted, dryRun: true });
  expect([ws.exists(OVERRIDE), ws.exists(wanted.backup)]).toEqual([true, false]);
  expect(await ws.json('profile', 'restore', 'researcher')).toEqual({ ...wanted, dryRun: false });
  expect(ws.exists(OVERRIDE)).toBe(false);
  expect(['.bak', '.bak.2', '.bak.3'].map((ending) => ws.read(OVERRIDE + ending))).toEqual([
    'first',
    'second',
    INSTALLATION[OVERRIDE],
  ]);
});

test('a builtin is restored when its override does not parse and the program is not in view', async () => {
  const ws = workspace({ [`${USER}/writer.profile.tsx`]: 'export default defineAgentProfile({' });
  expect(await ws.json('profile', 'restore', 'writer')).toMatchObject({
    system: null,
    backup: `${USER}/writer.profile.tsx.bak`,
  });
});

test.each(['critic', 'director', 'nobody', `${SYSTEM}/researcher.profile.tsx`])('%s is no override', async (key) => {
  const ws = workspace(INSTALLATION);
  expect((await ws.json('profile', 'restore', key)).error.code).toBe('not-an-override');
  expect(Object.keys(INSTALLATION).every(ws.exists)).toBe(true);
});

test('of two files with the key, it moves only the one that is named', async () => {
  const copy = `${USER}/copy.profile.tsx`;
  const ws = workspace({ ...INSTALLATION, [copy]: profile('researcher') });
  expect((await ws.json('profile', 'restore', 'researcher')).error.code).toBe('ambiguous-target');
  expect((await ws.json('profile', 'restore', copy)).backup).toBe(`${copy}.bak`);
  expect(ws.exists(OVERRIDE)).toBe(true);
});
