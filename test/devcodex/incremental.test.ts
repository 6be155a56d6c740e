import { expect, test, vi } from 'vitest';
import { Analysis } from '../../server/src/core/checking/analysis';
import { wholeTarget } from '../../server/src/devcodex/rules/checkers';
import { registry } from '../../server/src/service';
import { memoryWorkspace } from '../support/memoryDisk';
import { API, BASE, WEB, WORKSPACE } from './fixtures';

test('an edit re-checks exactly the targets that read the file', async () => {
  const memory = memoryWorkspace({
    ...WORKSPACE,
    [`${BASE}/config.json`]: '{}',
    [`${API}/config.json`]: '{}',
    [`${API}/01-项目信息.md`]: '当前版本：1.0.0',
    [`${WEB}/config.json`]: '{}',
  });
  const files = memory.files();
  const analysis = new Analysis(registry, files);
  for (const path of memory.content.keys()) if (registry.claims(path)) analysis.add(path);
  await analysis.update();
  const load = vi.spyOn(wholeTarget, 'load');
  const recheckedBy = async (name: string, text: string) => {
    load.mockClear();
    files.setOpenText(memory.path(name), text);
    await analysis.update();
    return load.mock.calls.map(([, folder]) => folder).sort();
  };
  expect(await recheckedBy(`${API}/config.json`, '{"mode": "dev"}')).toEqual([memory.path(API)]);
  expect(await recheckedBy(`${API}/01-项目信息.md`, '当前版本：1.0.1')).toEqual([memory.path(API)]);
  expect(await recheckedBy('api/package.json', '{"version": "2.0.0"}')).toEqual([memory.path(API)]);
  expect(analysis.diagnostics().map(({ rule }) => rule)).toEqual(['devcodex/version-drift']);
  expect(await recheckedBy(`${BASE}/config.json`, '{"mode": "dev"}')).toEqual([API, WEB, BASE].map(memory.path));
  await recheckedBy('.devcodex/layout.json', '{}');
  expect(analysis.diagnostics().map(({ rule }) => rule)).toEqual(['devcodex/layout-invalid']);
});
