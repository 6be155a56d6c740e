/** Seeded, so a failure repeats. `CSF_RUNS` makes a longer run. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapVersions } from '../../server/src/core/text/mergeLines';
import { mergeContexts } from '../../server/src/csf/merge/contexts';
import { applyEdits } from '../../server/src/core/text/edits';
import { FEATURES } from '../../server/src/csf/features';
import { checkInMemory, cursorIn } from '../support/findings';
import { SEED } from '../support/property';
import { CAST, CLOSED, entry, inbox, parse, project, QUESTION, TASK } from './support';

const runs = (usual: number) => ({ seed: SEED, numRuns: Number(process.env.CSF_RUNS ?? usual) });

const role = fc.constantFrom('cos', 'dev');
const id = fc.tuple(role, fc.integer({ min: 1, max: 2 })).map((parts) => parts.join(':'));
const piece = fc.constantFrom(
  '好 😀',
  '（备注）',
  '## §C 标题',
  '---',
  '',
  '- 列表',
  '```\n<!-- @MSG:1 -->\n```',
  'A --> B',
  '<!-- 两行\n注释 -->',
  '「closed」',
  '```',
  '$& \\1',
);
const text = fc.array(piece, { maxLength: 2 }).map((lines) => ['文字#', ...lines].join('\n'));
const step = fc.oneof(
  fc.tuple(
    fc.constant('send'),
    fc.record({
      as: role,
      type: fc.constantFrom('assign', 'notice', 'heads-up'),
      subject: fc.constant('事#'),
      body: text,
    }),
  ),
  fc.tuple(fc.constant('send'), fc.constant({ as: 'dev', acceptance: 'T#' })),
  {
    weight: 3,
    arbitrary: fc.tuple(
      fc.constant('reply'),
      fc.record({
        id,
        as: role,
        text,
        verdict: fc.constantFrom('ok', 'changed', 'rejected', undefined),
        close: fc.boolean(),
      }),
    ),
  },
  { weight: 3, arbitrary: fc.tuple(fc.constant('close'), fc.record({ id, as: role })) },
  fc.tuple(fc.constant('hold'), fc.record({ id, as: role, release: fc.boolean() })),
  fc.tuple(fc.constant('sweep'), fc.record({ as: role })),
);
const steps = (maxLength: number) => fc.array(step, { maxLength, size: 'max' });

/** Gives each text a token of its own in place of `#`, by which it can be found again. */
const stamped = (input: object, token: string) =>
  JSON.parse(JSON.stringify(input).replace(/(?<=文字|事|T)#/g, `<${token}>`));

const frame = fc.constantFrom(
  ['# 上下文\n\n## §收件箱', '\n\n## §C 上次会话\n\n无\n'],
  ['\uFEFF<!-- @SECTION:INBOX -->\r\n## §收件箱\r\n> 说明', '\r\n<!-- @/SECTION:INBOX -->\r\n尾'],
  ['混合\r\n行尾\n## §INBOX', ''],
);

test('any sequence of operations keeps a clean file clean, touches nothing outside the inbox and reuses no number', async () => {
  const done = new Set<string>();
  await fc.assert(
    fc.asyncProperty(frame, steps(40), async ([head, tail], sequence) => {
      const { run, texts } = await project({ 'cos-context.md': head + tail, 'dev-context.md': head + tail });
      const given = new Set<string>();
      for (const [index, [verb, input]] of sequence.entries()) {
        const before = texts();
        const result = await run(`inbox ${verb}`, stamped(input, `${index}`));
        if (result.refused) {
          expect(texts()).toEqual(before);
          continue;
        }
        if (verb !== 'sweep' || result.log) done.add(verb);
        if (verb === 'send') expect(given.size + 1).toBe(given.add(result.id).size);
        for (const after of [texts()['cos-context.md'], texts()['dev-context.md']]) {
          expect([after.slice(0, head.length), after.slice(after.length - tail.length)]).toEqual([head, tail]);
        }
        const { diagnostics } = await checkInMemory(texts());
        expect(diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
      }
    }),
    runs(60),
  );
  expect([...done].sort()).toEqual(['close', 'hold', 'reply', 'send', 'sweep']);
});

test('a merge loses no message or reply of either side, and never conflicts over commands', async () => {
  const apply = async (start: Record<string, string>, sequence: [string, object][], side: string) => {
    const { run, texts } = await project(start);
    for (const [index, [verb, input]] of sequence.entries())
      await run(`inbox ${verb}`, stamped(input, `${side}${index}`));
    return texts();
  };
  let joined = 0;
  await fc.assert(
    fc.asyncProperty(steps(8), steps(12), steps(12), async (shared, ourSteps, theirSteps) => {
      const base = await apply(
        { 'cos-context.md': inbox(entry(1)), 'dev-context.md': inbox(entry(1, TASK)) },
        shared,
        'base',
      );
      const ours = await apply(base, ourSteps, 'ours');
      const theirs = await apply(base, theirSteps, 'theirs');
      for (const name of ['cos-context.md', 'dev-context.md']) {
        const versions = mapVersions({ base, ours, theirs }, (side) => parse(side[name]).file);
        const { text, conflicts } = mergeContexts(versions, CAST);
        expect(conflicts).toBe(0);
        const merged = parse(text);
        expect(merged.damage).toBeUndefined();
        const said = (context: typeof merged) =>
          context.entries.flatMap(({ subject, replies }) => [
            subject,
            ...replies.map(({ author, texts: [first] }) => author + first.text),
          ]);
        const added = [ours, theirs]
          .flatMap((side) => said(parse(side[name])))
          .filter((each) => /<(ours|theirs)/.test(each));
        expect(said(merged)).toEqual(expect.arrayContaining(added));
        joined += merged.entries.filter(({ span }) => /<ours.*<theirs/s.test(merged.file.slice(span))).length;
      }
    }),
    runs(150),
  );
  expect(joined).toBeGreaterThan(0);
});

const VALID = [
  '<!-- @SECTION:B -->\n## §B\n| 任务 | 设计 | 开发 |\n|-|-|-|\n| T1 | ✅ | ⬜ |\n<!-- @/SECTION:B -->',
  inbox(
    entry(1, CLOSED),
    entry(2, `hold-${QUESTION}\n来源：a/b.md`),
    entry(3, `${QUESTION}\n[回馈] 好\n[closed]`),
    '<!-- @MSG:NEXT:4 -->',
  ),
  '## §C 😀\n',
].join('\n');

const mutation = fc.tuple(
  fc.nat(),
  fc.constantFrom(0, 0, 1, 3, 16, 40),
  fc.constantFrom(
    '',
    '\n',
    ' ',
    '**',
    '：',
    '7',
    '```\n',
    '<!--',
    '-->',
    '\n<!-- @MSG:2 -->\n',
    '<!-- @/MSG:1 -->',
    `\n${QUESTION}\n`,
    '\n## §收件箱\n',
    '\n## 其他\n',
  ),
);

test('mutated files: no exception, no range outside the text, and fixes come to rest', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(mutation, { minLength: 1, maxLength: 4 }), fc.nat(), async (mutations, at) => {
      const mutate = (whole: string, [place, cut, added]: [number, number, string]) =>
        [...whole].toSpliced(place % whole.length, cut, added).join('');
      const fixture = { 'cos-context.md': mutations.reduce(mutate, VALID) };
      const { file, files } = cursorIn(fixture);
      const cursor = { file, files, offset: at % (file.text.length + 1) };
      const { diagnostics, run, writer } = await checkInMemory(fixture);
      const offered = FEATURES.flatMap((each) =>
        [
          each.hover?.(cursor) ?? [],
          each.completion?.(cursor) ?? [],
          each.symbols?.(cursor) ?? [],
          each.codeLenses?.(cursor) ?? [],
        ].flat(),
      );
      for (const { span } of [...diagnostics, ...offered])
        expect(0 <= span.start && span.start <= span.end && span.end <= file.text.length).toBe(true);
      expect(diagnostics.filter(({ rule }) => rule === 'core/internal-error')).toEqual([]);
      for (const change of diagnostics.flatMap(({ fixes }) => fixes.flatMap(({ changes }) => changes))) {
        if ('edits' in change) expect(applyEdits(file, change.edits)).not.toBe(file.raw);
      }
      await run.fix(writer, { unsafe: true });
      expect(run.diagnostics().filter(({ fixes }) => fixes.some(({ safety }) => safety !== 'choice'))).toEqual([]);
    }),
    runs(1000),
  );
});
