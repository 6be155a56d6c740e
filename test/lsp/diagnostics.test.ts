import { expect, test } from 'vitest';
import { editorOn } from './editorOn';

test('a closed file is checked, and its unsaved text wins while it is open', async () => {
  const { client } = await editorOn({ 'agent-contracts.json': '{ "rulez": {} }' });
  expect(await client.findings()).toEqual(['core/invalid-settings agent-contracts.json:1']);
  await client.open('agent-contracts.json');
  await client.perform((await client.actions('agent-contracts.json'))[0]);
  expect(client.text('agent-contracts.json')).toBe('{ "rules": {} }');
  expect(await client.findings()).toEqual([]);
  await client.close('agent-contracts.json');
  expect(await client.findings()).toEqual(['core/invalid-settings agent-contracts.json:1']);
  expect(await client.stop()).toBe(0);
});
