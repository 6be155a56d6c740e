import type { Nodes } from 'mdast';
import { remark } from 'remark';
import { expect, test } from 'vitest';
import type { Label, TreeNode } from '../../server/src/core/features';
import { localize } from '../../server/src/core/language';
import { featuresOf, registry } from '../../server/src/service';
import { cursorIn } from '../support/findings';
import { claimedIn, CORPUS, type Texts } from './corpus';

const MARKUP = '[a](command:planted)<img src=planted>';
/** The ends of lines, strings, code spans and table cells. */
const PLACES = /(?<=\S)(?=$|["`][\s,:}/>)]| \|)/gm;

const tooltipsOf = (nodes: readonly TreeNode[] = []): (Label | undefined)[] =>
  nodes.flatMap(({ tooltip, children }) => [tooltip, ...tooltipsOf(children)]);
const flatten = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(flatten) : [])];

/** All the Markdown that an editor could show of one file. */
async function markdownOf(texts: Texts, name: string) {
  const view = cursorIn({ ...texts, [name]: `‸${texts[name]}` });
  const [family] = registry.familiesOf(view.file.path);
  const paths = view.paths.filter((path) => registry.familiesOf(path).includes(family));
  const offsets = [...view.file.text.matchAll(/[\p{L}\d]+/gu)].map(({ index }) => index + 1);
  return (await featuresOf(family)).flatMap((features) => [
    ...offsets.map((offset) => features.hover?.({ ...view, offset })?.markdown),
    ...(features.inlayHints?.(view) ?? []).map(({ tooltip }) => tooltip),
    ...Object.values(features.trees ?? {}).flatMap((tree) => tooltipsOf(tree({ ...view, paths }, {}).nodes)),
  ]);
}

test.each([
  ['csf', /csf\/(errors\/clean-thread|rules\/bug-tracker)/],
  ['devcodex', /devcodex\/(errors\/clean-overlay|rules\/uncatalogued|config\/truth)/],
  ['profile', /profile\/(errors\/clean-sdk|rules\/import-missing)/],
])("in %s, markup in a user's text is no link or HTML in a hover or tooltip", async (_, cases) => {
  const quoting = new Set<string>();
  for (const [, texts] of CORPUS.filter(([name]) => name.endsWith('.case') && cases.test(name))) {
    for (const name of claimedIn(texts)) {
      for (const { index } of texts[name].matchAll(PLACES)) {
        const planted = texts[name].slice(0, index) + MARKUP + texts[name].slice(index);
        for (const markdown of await markdownOf({ ...texts, [name]: planted }, name)) {
          if (localize(markdown ?? '', 'en').includes('planted')) quoting.add(localize(markdown!, 'en'));
        }
      }
    }
  }
  const isLive = (node: Nodes) =>
    ('url' in node ? node.url : node.type === 'html' ? node.value : '').includes('planted');
  expect(quoting.size).toBeGreaterThan(0);
  expect([...quoting].filter((markdown) => flatten(remark.parse(markdown)).some(isLive))).toEqual([]);
});
