import * as lsp from 'vscode-languageserver/node';
import type { DocumentSymbol, TextFile } from '../service/editing';
import type { Session } from './session';

const KINDS: Readonly<Record<DocumentSymbol['kind'], lsp.SymbolKind>> = {
  namespace: lsp.SymbolKind.Namespace,
  class: lsp.SymbolKind.Class,
  property: lsp.SymbolKind.Property,
  function: lsp.SymbolKind.Function,
  object: lsp.SymbolKind.Object,
  event: lsp.SymbolKind.Event,
  key: lsp.SymbolKind.Key,
  constant: lsp.SymbolKind.Constant,
};

export function nestedSymbol(session: Session, file: TextFile, symbol: DocumentSymbol): lsp.DocumentSymbol {
  const { name, detail, kind, span, selection = span, children } = symbol;
  // A client that lists no kinds knows only those of the protocol's first version.
  const knowsNewKinds = session.capabilities.textDocument?.documentSymbol?.symbolKind?.valueSet !== undefined;
  return {
    // The protocol forbids a blank name.
    name: name.trim() || '…',
    detail: session.say(detail),
    kind: KINDS[kind] > lsp.SymbolKind.Array && !knowsNewKinds ? lsp.SymbolKind.Field : KINDS[kind],
    range: session.range(file, {
      start: Math.min(span.start, selection.start),
      end: Math.max(span.end, selection.end),
    }),
    selectionRange: session.range(file, selection),
    children: children?.map((each) => nestedSymbol(session, file, each)),
  };
}

export function flatSymbols(
  uri: string,
  symbols: readonly lsp.DocumentSymbol[],
  containerName?: string,
): lsp.SymbolInformation[] {
  return symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flatSymbols(uri, children, name),
  ]);
}

/** Whether the name has the query's letters in order, which is the relaxed match that the protocol asks for. */
export function matchesQuery(query: string, name: string): boolean {
  const lowerName = name.toLowerCase();
  let at = 0;
  return [...query.toLowerCase()].every((letter) => (at = lowerName.indexOf(letter, at) + 1) > 0);
}
