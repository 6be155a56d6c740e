import { expect, test } from 'vitest';
import { parseJson, propertyAt } from '../../../server/src/core/json/document';
import { addMissing, removeMember } from '../../../server/src/core/json/edits';
import { applyEdits } from '../../../server/src/core/text/edits';
import { TextFile } from '../../../server/src/core/text/textFile';

function parsed(text: string) {
  return { file: new TextFile('/a.json', text), root: parseJson(text, { comments: true }).root! };
}

function withoutX(text: string) {
  const { file, root } = parsed(text);
  return applyEdits(file, [removeMember(file, propertyAt(root, 'x')!.node)]);
}

test.each([
  ['{"a": 1, // why\n"x": 2}', '{"a": 1 // why\n}'],
  ['{"a": 1 // why\n, "x": 2}', '{"a": 1 // why\n }'],
  ['{"x": 2 /* why */, "a": 1}', '{ /* why */ "a": 1}'],
  ['{"x": 2, // why\n"a": 1}', '{// why\n"a": 1}'],
  ['{// why\n"x": 2}', '{// why\n}'],
])('removing a member of %j keeps the comment and leaves no stray comma', (before, after) => {
  expect(withoutX(before)).toBe(after);
});

test.each(['{}', '{ // none yet\n}', '{\n\t"a": 1 // why\n}', '{"a": 1,}', '{\n  "a": [1], /* why */\n}'])(
  'adding a member to %j and removing it gives the same bytes',
  (text) => {
    const { file, root } = parsed(text);
    const added = applyEdits(file, addMissing(file, root, { x: { y: [1] } }));
    expect(parseJson(added, { comments: true }).fault).toBeUndefined();
    expect(withoutX(added)).toBe(text);
  },
);
