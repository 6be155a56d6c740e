import { describe, expect, test } from 'vitest';
import type { Text } from '../server/src/core/language';
import { registry } from '../server/src/service';
import { checkInMemory } from './support/findings';

const placeholders = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();
const hasChinese = ({ zh }: Text) => /\p{Script=Han}/u.test(zh);

describe.each([...registry.rules.values()])('$id', (rule) => {
  const { failing, passing, context, illustrative } = rule.example;

  test('speaks English and Chinese', () => {
    for (const text of [rule.summary, rule.explanation, ...(rule.fix ? [rule.fix.description] : [])]) {
      expect(text).toSatisfy(hasChinese);
    }
    for (const { en, zh } of Object.values(rule.messages)) {
      expect(placeholders(zh)).toEqual(placeholders(en));
      if (/[a-z]{3}/.test(en.replace(/\{\w+\}/g, ''))) expect({ en, zh }).toSatisfy(hasChinese);
    }
  });

  if (illustrative) return;

  test('reports its failing example, and any automatic fix clears it', async () => {
    const { diagnostics, run, writer } = await checkInMemory({ ...context, ...failing });
    const own = diagnostics.filter((each) => each.rule === rule.id);
    expect(own).not.toEqual([]);
    for (const { message } of own) expect(message).toSatisfy(hasChinese);
    const fixes = own.flatMap((each) => each.fixes);
    for (const { title } of fixes) expect(title).toSatisfy(hasChinese);
    if (fixes.length > 0) expect(rule.fix, 'the rule must describe its fix').toBeDefined();
    if (fixes.some(({ safety }) => safety === 'safe')) expect(rule.fix?.safety).toBe('safe');
    if (!own.every((each) => each.fixes.some(({ safety }) => safety !== 'choice'))) return;
    await run.fix(writer, { unsafe: true });
    expect(run.diagnostics().filter((each) => each.rule === rule.id)).toEqual([]);
  });

  test('accepts its passing example', async () => {
    const { diagnostics } = await checkInMemory({ ...context, ...passing });
    const faults = diagnostics.filter((each) => each.rule === rule.id || ['error', 'warning'].includes(each.severity));
    expect(faults.map((each) => `${each.rule} ${each.message.en}`)).toEqual([]);
  });
});
