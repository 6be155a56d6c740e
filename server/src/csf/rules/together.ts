import { t, type Text } from '../../core/language';
import type { FileChange, Fix } from '../../core/rules/rule';
import { suppressedIn } from '../../core/rules/suppressions';
import type { Span, TextFile } from '../../core/text/textFile';

interface Mending<Item> {
  readonly rule: string;
  readonly file: TextFile;
  /** Where an item's finding is. */
  anchor(item: Item): Span;
  title(item: Item): Text;
  changes(items: readonly Item[]): readonly FileChange[];
}

/**
 * Returns a function that gives each item's fixes, for a rule whose fixes all write to one place, such as the counter.
 * One by one they would take a pass each, so `--fix-unsafe` mends all at once, and the editor offers both ways.
 */
export function fixesTogether<Item>(items: readonly Item[], mending: Mending<Item>): (item: Item) => Fix[] {
  const isSuppressed = items.length > 1 ? suppressedIn(mending.file) : (): boolean => false;
  const wanted = items.filter((item) => !isSuppressed(mending.rule, mending.anchor(item).start));
  const title = t(`Do so for all ${wanted.length} in this file`, `对此文件中的全部 ${wanted.length} 处都这样处理`);
  const all: Fix[] = wanted.length > 1 ? [{ title, safety: 'unsafe', changes: mending.changes(wanted) }] : [];
  return (item) => [
    { title: mending.title(item), safety: all.length > 0 ? 'choice' : 'unsafe', changes: mending.changes([item]) },
    ...all,
  ];
}
