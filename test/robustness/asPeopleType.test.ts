import { expect, test } from 'vitest';
import { checkInMemory } from '../support/findings';
import { claimedIn, FAILING, type Texts } from './corpus';

const inProse = (change: (text: string) => string) => (text: string, name: string) =>
  name.endsWith('.md') ? change(text) : text;

const HABITS: Record<string, (text: string, name: string) => string> = {
  'spaces at the ends of lines': (text) => text.replaceAll('\n', ' \t\n'),
  'blank lines at both ends': (text) => (/^(---|\uFEFF)/.test(text) ? `${text}\n\n` : `\n\n${text}\n\n`),
  'blank lines around sentinels and headings': inProse((text) => text.replace(/^(?:<!-- @.*|#+ .*)$/gm, '\n$&\n')),
  'a title above each table': inProse((text) => text.replace(/(?<=^|\n\n)(?=\|)/g, '**表 1**\n')),
  'tables without padding': inProse((text) => text.replace(/ *\| */g, '|')),
  'tables padded with full-width spaces': inProse((text) => text.replace(/ \| (?!-)/g, '\u3000|\u3000')),
  'half-width colons after Chinese': inProse((text) => text.replace(/(?<=\p{Script=Han})：/gu, ': ')),
  'full-width slashes and brackets in entries': inProse((text) =>
    text.replace(/(?<=→\w+) \/ /g, '／').replaceAll('[回馈]', '【回馈】'),
  ),
  'other letter case in keywords': inProse((text) =>
    text.replace(/\b(?:assign|notice|closed|Dev|CoS|Profile(?= 档位))\b(?![-.]\w*\.md)/g, (word) => word.toUpperCase()),
  ),
};

/** Their subject is a digest of the text. */
const ABOUT_DIGESTS = /\/receipt-/;

async function rulesOf(texts: Texts) {
  return (await checkInMemory(texts)).diagnostics.map(({ rule, path }) => `${rule} ${path}`).sort();
}

test.each(Object.entries(HABITS))("with %s, every rule's example has the same findings", async (_, habit) => {
  let changed = 0;
  for (const [rule, texts] of FAILING.filter(([id]) => !ABOUT_DIGESTS.test(id))) {
    const typed = { ...texts, ...Object.fromEntries(claimedIn(texts).map((name) => [name, habit(texts[name], name)])) };
    if (JSON.stringify(typed) === JSON.stringify(texts)) continue;
    changed++;
    expect.soft(await rulesOf(typed), rule).toEqual(await rulesOf(texts));
  }
  expect(changed).toBeGreaterThan(0);
});
