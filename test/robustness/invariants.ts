/** What must hold for any text at all. Each check yields its complaints. */
import { CheckRun } from '../../server/src/core/checking/checkRun';
import type { Diagnostic } from '../../server/src/core/rules/diagnostic';
import { applyChanges, basisOf } from '../../server/src/core/checking/fixer';
import { silencingFixes } from '../../server/src/core/checking/silencing';
import type { DocumentSymbol, Location, TreeNode } from '../../server/src/core/features';
import type { Fix } from '../../server/src/core/rules/rule';
import { applyEdits } from '../../server/src/core/text/edits';
import { contains, type Span } from '../../server/src/core/text/textFile';
import { featuresOf, registry } from '../../server/src/service';
import { MEMORY_ROOT, memoryWorkspace } from '../support/memoryDisk';
import type { Texts } from './corpus';
import type { Dice } from './mutation';

const isSyntax = ({ rule }: Diagnostic) => /syntax|json-invalid/.test(rule);

/** One store serves many inputs, as in an editor. */
export class Trial {
  readonly #memory;
  readonly #files;
  readonly #original;

  constructor(texts: Texts) {
    this.#memory = memoryWorkspace(texts);
    this.#files = this.#memory.files();
    this.#original = new Map(this.#memory.content);
  }

  async *complaints(dice: Dice, name: string, text: string) {
    const path = this.#memory.path(name);
    const state = new Map(this.#original).set(path, Buffer.from(text));
    this.#restore(state);
    const found = await this.#check();
    yield* this.#aboutFindings(found);
    yield* await this.#aboutFeatures(dice, path);
    const offers = found.flatMap((finding) => finding.fixes.map((fix) => ({ finding, fix })));
    // A comment may move a syntax error, so that it is not the suppressed one.
    if (found.length > 0 && !found.some(isSyntax) && dice.below(8) === 0) {
      const finding = dice.pick(found);
      offers.push(...silencingFixes(registry, this.#files, finding).map((fix) => ({ finding, fix })));
    }
    if (offers.length === 0) return;
    const { finding, fix } = dice.pick(offers);
    yield* await this.#aboutFix(found, finding, fix);
    if (offers.every((offer) => offer.fix.safety === 'choice')) return;
    this.#restore(state);
    yield* await this.#aboutFixing(dice.below(2) === 0);
  }

  #restore(state: ReadonlyMap<string, Buffer>) {
    const { content } = this.#memory;
    const changed = [...content.keys(), ...state.keys()].filter((path) => content.get(path) !== state.get(path));
    content.clear();
    for (const [path, bytes] of state) content.set(path, bytes);
    this.#files.changed(changed);
  }

  async #check() {
    const run = await new CheckRun(registry, this.#files, [MEMORY_ROOT]).run();
    run.dispose();
    return run.diagnostics();
  }

  #isOutside({ path, span }: Location) {
    const text = this.#files.read(path)?.text ?? '';
    return span !== undefined && !(span.start >= 0 && span.start <= span.end && span.end <= text.length);
  }

  *#aboutFindings(found: readonly Diagnostic[]) {
    for (const finding of found) {
      if (finding.rule === 'core/internal-error') yield finding.message.en;
      if (this.#isOutside(finding)) yield `${finding.rule} lies outside the text`;
    }
  }

  async #aboutFix(before: readonly Diagnostic[], finding: Diagnostic, { changes, safety }: Fix) {
    await applyChanges(this.#memory.writer, changes, basisOf(this.#files, changes));
    this.#files.changed(changes.map(({ path }) => path));
    const after = await this.#check();
    const isSame = ({ rule, path, message }: Diagnostic) =>
      rule === finding.rule && path === finding.path && message.en === finding.message.en;
    // Of a key that is written twice only the last counts, so mending it brings the earlier one to light.
    const isUncovered = ({ span }: Diagnostic) =>
      span.end < finding.span.start && !before.some((each) => isSame(each) && each.span.start === span.start);
    const complaints = [...this.#aboutFindings(after)];
    if (after.filter((each) => isSame(each) && !isUncovered(each)).length >= before.filter(isSame).length)
      complaints.push(`a ${safety} fix does not clear ${finding.rule}`);
    if (after.some(isSyntax) && !before.some(isSyntax))
      complaints.push(`a ${safety} fix of ${finding.rule} breaks the syntax`);
    return complaints;
  }

  async #aboutFixing(unsafe: boolean) {
    const run = await new CheckRun(registry, this.#files, [MEMORY_ROOT]).run();
    await run.fix(this.#memory.writer, { unsafe });
    run.dispose();
    const isApplied = ({ safety }: Fix) => safety === 'safe' || (unsafe && safety === 'unsafe');
    return run
      .diagnostics()
      .flatMap(({ rule, fixes }) => (fixes.some(isApplied) ? [`a second pass would fix ${rule}`] : []));
  }

  async #aboutFeatures(dice: Dice, path: string) {
    const files = this.#files;
    const file = this.#files.read(path);
    const complaints: string[] = [];
    const check = (what: string, places: readonly (Location | Span | undefined)[] = []) => {
      const isOutside = (place) => place && this.#isOutside('path' in place ? place : { path, span: place });
      if (places.some(isOutside)) complaints.push(`${what} lies outside the text`);
    };
    const spansOf = (symbols: readonly DocumentSymbol[] = []): (Span | undefined)[] =>
      symbols.flatMap(({ span, selection, children }) => [span, selection, ...spansOf(children)]);
    const locationsOf = (nodes: readonly TreeNode[] = []): (Location | undefined)[] =>
      nodes.flatMap(({ location, children }) => [location, ...locationsOf(children)]);
    if (!file) return complaints;
    for (const family of registry.familiesOf(path)) {
      const paths = [...this.#memory.content.keys()]
        .filter((each) => registry.familiesOf(each).includes(family))
        .sort();
      for (const features of await featuresOf(family)) {
        const document = { files, file };
        check(
          'a symbol',
          spansOf([...(features.symbols?.(document) ?? []), ...(features.workspaceSymbols?.(document) ?? [])]),
        );
        check('a fold', features.folding?.(document));
        check(
          'a lens',
          features.codeLenses?.(document).map(({ span }) => span),
        );
        check(
          'a hint',
          features.inlayHints?.(document).map(({ offset }) => ({ start: offset, end: offset })),
        );
        for (const tree of Object.values(features.trees ?? {})) {
          check('a node', locationsOf(tree({ files, folders: [MEMORY_ROOT], paths }, {}).nodes));
        }
        for (const offset of [dice.below(file.text.length + 1), file.line(dice.below(file.lineCount)).end]) {
          const cursor = { ...document, offset };
          check('a hover', [features.hover?.(cursor)?.span]);
          check('a target', [...(features.definition?.(cursor) ?? []), ...(features.references?.(cursor) ?? [])]);
          check('a linked range', features.linkedEditing?.(cursor));
          for (const { span, otherEdits = [] } of features.completion?.(cursor) ?? []) {
            applyEdits(file, [{ ...span, text: '' }, ...otherEdits]);
            if (!contains(span, offset) || file.slice(span).includes('\n'))
              complaints.push(`a completion of ${family.id} is not at the cursor`);
          }
          for (const action of features.actions?.(cursor) ?? []) {
            for (const change of 'changes' in action ? action.changes : []) {
              if ('edits' in change) applyEdits(files.read(change.path)!, change.edits);
            }
          }
        }
      }
    }
    return complaints;
  }
}
