import { expect, test } from 'vitest';
import { importHints } from '../../../server/src/profile/views/importHints';
import { critic, CRITIC } from './fixtures';

const LORE = { 'reference/lore.md': `# Rivers\n${'north '.repeat(200)}\n# Hills\n${'山'.repeat(50)}\n` };
const PROMPT = `<System>Be brief and exact. <Import path="reference/lore.md" heading="Hills" /></System>
  <HistorySet><Message><Import path="reference/lore.md" /></Message></HistorySet>
  <AppendingSet><Reminder id="voice"><Message>Hi.</Message></Reminder></AppendingSet>`;

test('an import is labelled by path and heading, and heads the message that it fills', async () => {
  const ws = critic({ prompt: PROMPT }, LORE);
  const { nodes, messages, systemParts } = await ws.preview();
  expect(nodes.flatMap(({ label }) => label ?? [])).toEqual(['reference/lore.md#Hills', 'reference/lore.md', 'voice']);
  expect([...systemParts, ...messages].map(({ label }) => label)).toEqual([undefined, 'reference/lore.md', undefined]);
  expect((await ws.run('profile', 'preview', 'critic')).stdout).toContain('-- reference/lore.md · user · line 9 ·');
});

test('the summary has the dearest leaves with share and place, and no word of the prompt', async () => {
  const ws = critic({ prompt: PROMPT }, LORE);
  const cost = await ws.preview('--summary');
  expect(cost.dearest.map(({ node, line, tokens, share }) => [node, line, tokens, share])).toEqual([
    ['Import', 9, 361, 0.847],
    ['Import', 8, 59, 0.138],
    ['System', 8, 5, 0.012],
    ['Message', 10, 1, 0.002],
  ]);
  const { stdout } = await ws.run('profile', 'preview', 'critic', '--summary');
  expect(stdout).toContain('    361  85%  Import reference/lore.md · line 9');
  expect(stdout + JSON.stringify(cost)).not.toMatch(/north|Be brief/);
  expect((await ws.run('profile', 'preview', 'critic', '--summary', '--diff')).status).toBe(2);
});

test('of more than ten leaves, the ten dearest are listed', async () => {
  const prompt = '{Array.from({length: 12}, (_, n) => <System>{"字".repeat(n + 1)}</System>)}';
  const { dearest } = await critic({ prompt }).preview('--summary');
  expect(dearest.map(({ tokens }) => tokens)).toEqual([12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
});

test('a later turn says how much history its total leaves out', async () => {
  const ws = critic({ prompt: PROMPT }, LORE);
  expect((await ws.preview()).earlierHistoryTokens).toBe(0);
  expect((await ws.preview('--turn', '3')).earlierHistoryTokens).toBe(361);
  const { stdout } = await ws.run('profile', 'preview', 'critic', '--turn', '2');
  expect(stdout).toContain('Left out of the total: the history (361 tokens');
});

test('the hint of an import has the tokens of a render, and is silent on what it cannot know', async () => {
  const prompt = `${PROMPT}<System><Import path="reference/lore.md" maxBytes={40} />
    <Import path="reference/none.md" /><Import path="reference/lore.md" heading={String("Hills")} /></System>`;
  const ws = critic({ prompt }, LORE);
  const files = ws.files();
  const hints = importHints({ files, file: files.read(ws.path(CRITIC))! });
  const rendered = (await ws.preview()).nodes.filter(({ node }) => node === 'Import').slice(0, 3);
  expect(hints.map(({ label }) => (label as { en: string }).en)).toEqual(
    rendered.map(({ tokens }) => `≈ ${tokens} tokens`),
  );
});

test('a preset that the settings name and that does not exist is a note, and no placeholder', async () => {
  const ws = critic({
    top: 'import {buildWritingStyle} from "nbook/profile-sdk/writing";',
    members: 'settingsForm: {schema: Type.Object({style: Type.String()}), defaults: {style: "calm"}, fields: []}',
    prompt: '<System>{await buildWritingStyle({preset: ctx.settings.style})}</System>',
  });
  expect(await ws.preview()).toMatchObject({
    systemPrompt: '[preset-missing: calm]',
    placeholders: [],
    notes: [{ code: 'preset-missing', message: expect.stringContaining('calm does not exist') }],
  });
});

test("the sample of the writer's payload names a Markdown file", async () => {
  const top = 'import {WriterPayloadSchema} from "nbook/profile-sdk";';
  const { payload } = await critic({ top, members: 'payloadSchema: WriterPayloadSchema' }).preview(
    '--payload',
    'sample',
  );
  expect(payload).toEqual({ path: 'manuscript/001-chapter/index.md' });
});
