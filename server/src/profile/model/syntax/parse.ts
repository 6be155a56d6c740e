/** TypeScript's parser, with a limit on the work that it may do. */
import type * as TS from 'typescript';
import { ts } from '../../../core/runtime/libraries';
import type { TextFile } from '../../../core/text/textFile';

type NodeConstructor = new (kind: TS.SyntaxKind, pos: number, end: number) => TS.Node;

/** What the pinned TypeScript has but does not declare. */
interface Internals {
  readonly objectAllocator: Record<(typeof ALLOCATORS)[number], () => NodeConstructor>;
}
type ParsedFile = TS.SourceFile & { readonly parseDiagnostics: readonly TS.DiagnosticWithLocation[] };

const ALLOCATORS = ['getNodeConstructor', 'getIdentifierConstructor'] as const;

/** The budget of nodes. A text has about one per character at most; only runaway backtracking makes many more. */
const NODES_PER_CHARACTER = 3;
const SPARE_NODES = 200_000;

export type Parse =
  | { readonly tree: TS.SourceFile; readonly errors: readonly TS.DiagnosticWithLocation[] }
  | { readonly tree: undefined; readonly gaveUpAt: number };

let budget = Infinity;
let meters: Internals['objectAllocator'] | undefined;

function metered(Original: NodeConstructor): () => NodeConstructor {
  function Metered(kind: TS.SyntaxKind, pos: number, end: number): TS.Node {
    if (--budget < 0) throw new RangeError('The parser went over its budget');
    return new Original(kind, pos, end);
  }
  return () => Metered as unknown as NodeConstructor;
}

/**
 * Runs `parse`, and throws a `RangeError` once it has made too many nodes. The parser can take exponential time on
 * nested forms and cannot be cancelled. Counting nodes stops it at the same point on every machine.
 */
function withBudget<T>(nodes: number, parse: () => T): T {
  const allocator = (ts as unknown as Internals).objectAllocator;
  const originals = { ...allocator };
  meters ??= Object.fromEntries(ALLOCATORS.map((name) => [name, metered(originals[name]())])) as typeof allocator;
  Object.assign(allocator, meters);
  budget = nodes;
  try {
    return parse();
  } finally {
    budget = Infinity;
    Object.assign(allocator, originals);
  }
}

export function parseText(path: string, text: string): TS.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile(path, text, options);
}

/** The offset at which brackets and tags nest deepest. It is the best guess for a text that gave no tree. */
function deepestOffset(text: string): number {
  let depth = 0;
  let greatest = 0;
  let offset = 0;
  for (const { 0: mark, index } of text.matchAll(/<\/|\/>|[<([{)\]}]/g)) {
    depth += '<([{'.includes(mark) ? 1 : -1;
    if (depth > greatest) {
      greatest = depth;
      offset = index;
    }
  }
  return offset;
}

export function parse({ path, text }: TextFile): Parse {
  try {
    const tree = withBudget(text.length * NODES_PER_CHARACTER + SPARE_NODES, () => parseText(path, text));
    return { tree, errors: (tree as ParsedFile).parseDiagnostics };
  } catch (error) {
    // Parsing an empty text clears the state that an aborted parse leaves behind, which would mislead the next parse.
    parseText(path, '');
    if (error instanceof RangeError) return { tree: undefined, gaveUpAt: deepestOffset(text) };
    throw error;
  }
}
