/** Translates the families' editor features, and leaves out what the client cannot show. */
import type * as lsp from 'vscode-languageserver/node';
import { featuresOf, registry } from '../service';
import type { Cursor, Document, Features } from '../service/editing';
import { completionItem } from './completion';
import { pathOf } from './documents';
import { markup } from './markup';
import type { Session } from './session';
import { flatSymbols, matchesQuery, nestedSymbol } from './symbols';

const MAX_WORKSPACE_SYMBOLS = 500;

export async function featuresFor(path: string): Promise<Features[]> {
  return (await Promise.all(registry.familiesOf(path).map(featuresOf))).flat();
}

export function registerLanguageFeatures(session: Session): void {
  const { connection } = session;

  /** Asks each of a file's features and joins the answers. With none it gives null, so the editor can fall back. */
  async function inDocument<T>(
    { uri }: lsp.TextDocumentIdentifier,
    ask: (features: Features, document: Document) => T[] | undefined,
  ): Promise<T[] | null> {
    const path = pathOf(uri);
    const features = path === undefined ? [] : await featuresFor(path);
    const { files } = session;
    const file = path !== undefined && features.length > 0 && !files.isGarbled(path) && files.read(path);
    try {
      const answers = file ? features.flatMap((each) => ask(each, { files, file }) ?? []) : [];
      return answers.length > 0 ? answers : null;
    } catch (error) {
      // A failed request would pop up a message on every move of the cursor.
      session.logError(error);
      return null;
    }
  }

  function atCursor<T>(
    { textDocument, position }: lsp.TextDocumentPositionParams,
    ask: (features: Features, cursor: Cursor) => T[] | undefined,
  ): Promise<T[] | null> {
    return inDocument(textDocument, (features, { files, file }) =>
      ask(features, { files, file, offset: file.offsetAt(session.documents.fromClient(file.path, position)) }),
    );
  }

  function symbolsIn(uri: string, feature: 'symbols' | 'workspaceSymbols'): Promise<lsp.DocumentSymbol[] | null> {
    return inDocument({ uri }, (features, document) => {
      const hasOutline = feature === 'symbols' && session.options.ownClient && features.outline;
      const symbols = features[hasOutline ? 'outline' : feature]?.(document);
      return symbols?.map((symbol) => nestedSymbol(session, document.file, symbol));
    });
  }

  connection.onCompletion((params) =>
    atCursor(params, (features, cursor) =>
      features.completion?.(cursor).map((item, index) => completionItem(session, cursor.file, item, index)),
    ),
  );
  connection.onHover(async (params) => {
    const formats = session.capabilities.textDocument?.hover?.contentFormat;
    const hovers = await atCursor(params, (features, cursor) => {
      const hover = features.hover?.(cursor);
      return (
        hover && [{ contents: markup(session, hover.markdown, formats), range: session.range(cursor.file, hover.span) }]
      );
    });
    return hovers?.[0] ?? null;
  });
  connection.onDefinition((params) =>
    atCursor(params, (features, cursor) => features.definition?.(cursor).map((each) => session.location(each))),
  );
  connection.onReferences((params) =>
    atCursor(params, (features, cursor) => {
      const references = features.references?.(cursor);
      const wanted = params.context?.includeDeclaration
        ? references
        : references?.filter((each) => !each.isDeclaration);
      return wanted?.map((each) => session.location(each));
    }),
  );
  connection.languages.onLinkedEditingRange(async (params) => {
    const ranges = await atCursor(params, (features, cursor) =>
      features.linkedEditing?.(cursor)?.map((span) => session.range(cursor.file, span)),
    );
    return ranges && { ranges };
  });
  connection.onDocumentSymbol(async ({ textDocument: { uri } }) => {
    const symbols = await symbolsIn(uri, 'symbols');
    const takesNested = session.capabilities.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport;
    return symbols && (takesNested ? symbols : flatSymbols(uri, symbols));
  });
  connection.onWorkspaceSymbol(async ({ query }) => {
    const uris = (await session.settled()).paths().map((path) => session.documents.uriOf(path));
    const lists = await Promise.all(
      uris.map(async (uri) => flatSymbols(uri, (await symbolsIn(uri, 'workspaceSymbols')) ?? [])),
    );
    return lists
      .flat()
      .filter(({ name }) => matchesQuery(query, name))
      .slice(0, MAX_WORKSPACE_SYMBOLS);
  });
  connection.onFoldingRanges(({ textDocument }) =>
    inDocument(textDocument, (features, document) =>
      features
        .folding?.(document)
        .map((span) => document.file.rangeOf(span))
        .filter(({ start, end }) => start.line < end.line)
        .map(({ start, end }) => ({ startLine: start.line, endLine: end.line })),
    ),
  );
  connection.onCodeLens(({ textDocument }) =>
    inDocument(textDocument, (features, document) =>
      features
        .codeLenses?.(document)
        .filter(({ command }) => session.options.ownClient || command === '')
        .map((lens) => ({ range: session.range(document.file, lens.span), command: session.command(lens) })),
    ),
  );
  connection.languages.inlayHint.on(({ textDocument, range }) =>
    inDocument(textDocument, (features, document) =>
      features
        .inlayHints?.(document)
        .map(({ offset, label, tooltip }) => ({
          position: session.range(document.file, { start: offset, end: offset }).start,
          label: session.say(label),
          tooltip: tooltip && markup(session, tooltip),
          paddingLeft: true,
        }))
        .filter(({ position }) => range.start.line <= position.line && position.line <= range.end.line),
    ),
  );
}
