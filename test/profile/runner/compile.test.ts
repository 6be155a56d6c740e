import { describe, expect, test } from 'vitest';
import { localStateOf } from '../../../server/src/profile/runner/compile/localArtifacts';
import { critic, CRITIC, USER_ROOT } from './fixtures';

const OWN = '.agent-contracts/profiles';

describe('by ourselves', () => {
  const helper = `${USER_ROOT}/helper.ts`;
  const setUp = () => {
    const space = critic({ top: 'import "./helper";' }, { [helper]: 'globalThis.a = 1;' });
    return {
      ...space,
      compile: async () => (await space.json('profile', 'compile')).profiles[0],
      state: () => localStateOf(space.files(), space.root, space.path(CRITIC)),
    };
  };

  test('the artifact is ours alone, and goes stale with an import', async () => {
    const { compile, state, write, read, exists, run } = setUp();
    expect(state()).toBe('none');
    const first = await compile();
    expect(first).toMatchObject({
      ok: true,
      by: 'self',
      hostReady: false,
      artifact: expect.stringMatching(/^\.agent-contracts\/profiles\/\w{64}\.mjs$/),
    });
    expect([state(), read(`${OWN}/.gitignore`), exists(`${USER_ROOT}/.compiled`)]).toEqual(['fresh', '*\n', false]);
    write({ [helper]: 'globalThis.a = 2;' });
    expect(state()).toBe('stale');
    expect((await run('profile', 'compile')).stdout).toContain('NeuroBook still has to compile it');
    expect([state(), exists(first.artifact)]).toEqual(['fresh', false]);
  });

  test('a failure leaves the earlier artifact', async () => {
    const { compile, state, write, exists } = setUp();
    const { artifact } = await compile();
    write({ [helper]: '\nthrow new Error("broken");' });
    expect(await compile()).toMatchObject({
      ok: false,
      artifact: null,
      failure: { code: 'load-failed', file: helper, line: 2 },
    });
    expect([exists(artifact), state()]).toEqual([true, 'stale']);
  });

  test.each(['{"version": 1, "profiles": null', '\0\0', '{"version": 2, "profiles": {}}'])(
    'the manifest %j is replaced',
    async (text) => {
      const { compile, state, write } = setUp();
      write({ [`${OWN}/manifest.json`]: text });
      expect([state(), (await compile()).ok, state()]).toEqual(['none', true, 'fresh']);
    },
  );

  test('--host refuses without a host', async () => {
    expect((await setUp().json('profile', 'compile', '--host')).error.code).toBe('host-not-found');
  });
});
