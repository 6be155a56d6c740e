import * as lsp from 'vscode-languageserver/node';
import type { Completion, TextFile } from '../service/editing';
import { markup } from './markup';
import type { Session } from './session';

const KINDS: Readonly<Record<Completion['kind'], lsp.CompletionItemKind>> = {
  property: lsp.CompletionItemKind.Property,
  value: lsp.CompletionItemKind.Value,
  class: lsp.CompletionItemKind.Class,
  function: lsp.CompletionItemKind.Function,
  keyword: lsp.CompletionItemKind.Keyword,
  snippet: lsp.CompletionItemKind.Snippet,
  file: lsp.CompletionItemKind.File,
  folder: lsp.CompletionItemKind.Folder,
  reference: lsp.CompletionItemKind.Reference,
};

/** Turns a snippet into plain text: each tab stop becomes its default, or its first choice. */
function withoutStops(snippet: string): string {
  let depth = 0;
  return snippet.replace(
    /\\([$}\\])|\$\{\d+\|([^,|]*)[^|]*\|\}|\$\d+|\$\{\d+:?|\}/g,
    (found, escaped?: string, choice?: string) => {
      if (escaped !== undefined || choice !== undefined) return escaped ?? choice ?? '';
      if (found === '}' && depth === 0) return found;
      depth += found === '}' ? -1 : found.startsWith('${') ? 1 : 0;
      return '';
    },
  );
}

export function completionItem(session: Session, file: TextFile, item: Completion, index: number): lsp.CompletionItem {
  // A client that lists no kinds knows only those of the protocol's first version.
  const { completionItem: supported, completionItemKind } = session.capabilities.textDocument?.completion ?? {};
  const { snippetSupport, documentationFormat } = supported ?? {};
  const text = item.text ?? item.label;
  const [textEdit] = session.edits(file, [
    { ...item.span, text: item.isSnippet && !snippetSupport ? withoutStops(text) : text },
  ]);
  return {
    label: item.label,
    kind: item.kind === 'folder' && !completionItemKind?.valueSet ? KINDS.file : KINDS[item.kind],
    detail: session.say(item.detail),
    documentation: item.documentation && markup(session, item.documentation, documentationFormat),
    filterText: item.filterText,
    sortText: String(index).padStart(5, '0'),
    insertTextFormat: item.isSnippet && snippetSupport ? lsp.InsertTextFormat.Snippet : lsp.InsertTextFormat.PlainText,
    textEdit,
    additionalTextEdits: item.otherEdits && session.edits(file, item.otherEdits),
  };
}
