import fc from 'fast-check';
import type { Nodes } from 'mdast';
import { remark } from 'remark';
import { describe, expect, test } from 'vitest';
import { fencedLines, headingOf, markdownTooDeepAt } from '../../../server/src/core/markdown/blocks';
import { code, codeBlock, plain } from '../../../server/src/core/markdown/escape';
import { codeSpans, firstLink } from '../../../server/src/core/markdown/inline';
import { tables } from '../../../server/src/core/markdown/tables';
import { TextFile } from '../../../server/src/core/text/textFile';
import { runs, textOf } from '../../support/property';

const parser = remark();
const flatten = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(flatten) : [])];
const nodesOf = <Kind extends Nodes['type']>(kind: Kind, text: string) =>
  flatten(parser.parse(text)).filter((node): node is Extract<Nodes, { type: Kind }> => node.type === kind);
const linesOf = (text: string) => new TextFile('/a.md', text).lines();
const holds = (texts: fc.Arbitrary<string>, check: (text: string) => void) =>
  fc.assert(fc.property(texts, check), runs(400));

describe('held against remark', () => {
  test('fences, in lists and quotes too, and with other fences inside them', () => {
    const body = fc.array(fc.constantFrom('text', '# a', '``', '```js', '~~', '    ```', '    ~~~', '> ```', '- ```'));
    const marks = fc.constantFrom('```', '````', '~~~');
    const container = fc.constantFrom(['', ''], ['> ', '> '], ['- ', '  '], ['1. ', '   '], ['- a\n  - ', '    ']);
    const fence = fc
      .tuple(container, marks, fc.constantFrom('', 'ts', ' a b'), body)
      .filter(([[first], , , lines]) => first !== '> ' || !lines.includes('> ```'))
      .map(([[first, rest], mark, info, lines]) => first + [mark + info, ...lines, mark].join(`\n${rest}`));
    const blocks = fc.array(fc.oneof(fence, fc.constantFrom('text', '```a` b', '# a')), { maxLength: 4 });
    holds(
      blocks.map((each) => each.join('\n\n')),
      (text) => {
        const expected = linesOf(text).map(() => false);
        for (const { position } of nodesOf('code', text))
          expected.fill(true, position!.start.line - 1, position!.end.line);
        expect(fencedLines(linesOf(text))).toEqual(expected);
      },
    );
  });

  test('headings', () => {
    holds(textOf(['#', '##', ' ', ' ', '\t', '标题', 'a'], 7), (line) => {
      const [heading] = nodesOf('heading', line);
      const title = heading?.children.map((each) => ('value' in each ? each.value : '')).join('');
      expect(headingOf(line)).toEqual(heading && { level: heading.depth, title });
    });
  });

  test('code spans', () => {
    holds(textOf(['`', '`', '``', '\\', '\\', ' ', 'a', '😀'], 12), (piece) => {
      const text = `x${piece}`;
      const found = codeSpans({ text, start: 0 }).map(({ text, outer }) => [text, outer.start, outer.end]);
      const expected = nodesOf('inlineCode', text);
      expect(found).toEqual(
        expected.map(({ value, position }) => [value, position!.start.offset, position!.end.offset]),
      );
    });
  });

  test('the first link', () => {
    holds(textOf([...'[]()`\\! a', '[a](b.md)', '[`a`](', '](c)', '&amp;', '%20', ' "t"'], 7), (piece) => {
      const text = `x${piece}`;
      const [link] = nodesOf('link', text);
      const { start, end } = link?.position ?? {};
      expect(firstLink({ text, start: 0 })).toEqual(
        link && { start: start!.offset, end: end!.offset, target: link.url },
      );
    });
  });

  test('escaped text stays text', () => {
    const pieces = [...'`*_[]()<>#\\!&\n a', '```', '[a](command:b)', '<img>', '&lt;', '1. ', '$(bug)'];
    holds(textOf(pieces), (piece) => {
      const text = `a${piece}z`;
      const values = (markdown: string) =>
        flatten(parser.parse(markdown)).flatMap((node) => ('children' in node ? [] : [[node.type, node.value]]));
      expect(values(plain(text))).toEqual([['text', text.replace(/\s*\n\s*/g, ' ')]]);
      expect(values(code(`${piece}z`))).toEqual([['inlineCode', `${piece}z`.replace(/\n+/g, ' ')]]);
      expect(values(codeBlock(text))).toEqual([['code', text]]);
    });
  });
});

test('a fence that never closes runs to the end, or on request is text', () => {
  const lines = linesOf('a\n````\nb\n```\nc\n```');
  expect(fencedLines(lines).map(Number)).toEqual([0, 1, 1, 1, 1, 1]);
  expect(fencedLines(lines, 'text').map(Number)).toEqual([0, 0, 0, 1, 1, 1]);
});

test('tables are read with or without outer bars, and never inside code', () => {
  const text = 'Title\n| a | b \\| c |\n|:--|--:|\n 1 | 2\n|| x | y |\n\n```\n| a |\n|---|\n```\n| no |\n| divider |';
  const lines = linesOf(text);
  const [table, ...others] = tables(lines, fencedLines(lines));
  const rows = [table.header, ...table.rows].map(({ cells }) => cells.map((cell) => cell.text));
  expect([rows, others]).toEqual([
    [
      ['a', 'b | c'],
      ['1', '2'],
      ['', 'x', 'y'],
    ],
    [],
  ]);
  expect(text.slice(table.header.cells[1].start, table.header.cells[1].end)).toBe('b \\| c');
});

test.each([
  ['quotes', (depth: number) => `${'> '.repeat(depth)}a`],
  ['lists', (depth: number) => Array.from({ length: depth }, (_, level) => `${'  '.repeat(level)}- a`).join('\n')],
])('%s may nest 256 deep, and no more', (_, nested) => {
  expect(markdownTooDeepAt(nested(256))).toBeUndefined();
  expect(markdownTooDeepAt(nested(257))).toBeDefined();
});

test('escaping megabytes of white space ends', () => {
  const text = `${' '.repeat(4 << 20)}x`;
  expect(plain(text) === text).toBe(true);
});
