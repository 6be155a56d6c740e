import { expect, test } from 'vitest';
import { loadOperations } from '../../../server/src/service';
import { MEMORY_ROOT, memoryWorkspace } from '../../support/memoryDisk';
import { API, BASE, policies, WORKSPACE } from '../fixtures';

async function override(fixture, input) {
  const memory = memoryWorkspace({
    ...WORKSPACE,
    [`${BASE}/config.json`]: policies('"git": {"collaborationMode": "team"}'),
    ...fixture,
  });
  const bound = (await loadOperations()).find(({ operation }) => operation.name === 'devcodex override')!;
  const environment = { cwd: MEMORY_ROOT, files: memory.files(), writer: memory.writer, language: 'en' };
  const result = await bound.run({ project: 'api', ...input }, environment as never);
  return { ...result, text: memory.content.get(memory.path(`${API}/${input.file}`))?.toString() };
}

const KEY = { file: 'config.json', key: ['extensions', 'devcodex', 'git', 'collaborationMode'] };

test("a key is copied in the overlay's own style", async () => {
  expect(await override({ [`${API}/config.json`]: '{"mode": "dev"}\r\n' }, KEY)).toMatchObject({
    copied: true,
    text: '{"mode": "dev", "extensions": {"devcodex": {"git": {"collaborationMode": "team"}}}}\r\n',
  });
  expect(await override({}, KEY)).toMatchObject({ copied: true, line: 5 });
});

test('what the project has stays', async () => {
  const own = policies('"git": {"collaborationMode": "solo"}');
  expect(await override({ [`${API}/config.json`]: own }, KEY)).toMatchObject({ copied: false, line: 4, text: own });
  expect(await override({ [`${API}/README.md`]: 'mine' }, { file: 'README.md' })).toMatchObject({
    copied: false,
    text: 'mine',
  });
  await expect(override({ [`${API}/config.json`]: '{' }, KEY)).rejects.toMatchObject({
    code: 'PROFILE_CONFIG_INVALID',
  });
});

test('only a file of the base is copied', async () => {
  expect(await override({}, { file: '03-代码风格.md' })).toMatchObject({ copied: true, text: '# 代码风格\n' });
  await expect(override({}, { file: '../../../api/package.json' })).rejects.toMatchObject({ code: 'not-in-base' });
});
