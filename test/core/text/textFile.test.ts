import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { TextFile } from '../../../server/src/core/text/textFile';
import { runs, textOf } from '../../support/property';

test("lines and positions are those of the protocol's own document, whatever the line ends", () => {
  const agrees = fc.property(textOf(['a', '😀', '中', '\n', '\r\n', '\r', '\u2028']), (raw) => {
    const file = new TextFile('/a', raw);
    const document = TextDocument.create('', '', 1, raw);
    expect(file.lineCount).toBe(document.lineCount);
    for (const line of file.lines()) expect(document.getText(file.rangeOf(line))).toBe(line.text);
    for (let offset = 0; offset <= file.text.length; offset++) {
      expect(file.offsetAt(file.positionAt(offset))).toBe(offset);
    }
  });
  fc.assert(agrees, runs(300));
});

test('a place past the end of a line or of the text is that end', () => {
  const file = new TextFile('/a', 'ab\r\ncd');
  expect(file.offsetAt({ line: 0, character: 99 })).toBe(2);
  expect(file.offsetAt({ line: 99, character: 1 })).toBe(5);
  expect(file.positionAt(99)).toEqual({ line: 1, character: 2 });
});
