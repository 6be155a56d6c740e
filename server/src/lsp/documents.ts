import { TextDocuments, type Connection } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { canonical } from '../service/basics';
import type { Position, Range } from '../service/editing';

/** The canonical path of a URI. Undefined for a document that is not a file, such as git's old version of a file. */
export function pathOf(uri: string): string | undefined {
  if (!/^file:/i.test(uri)) return undefined;
  // A file's URI has no query or fragment, but some clients leave `?` and `#` in a name unescaped.
  const escaped = uri.replace(/[?#]/g, encodeURIComponent);
  // Some clients write a Windows share as `file:////server/share`, on which `URI.parse` would throw.
  return canonical(URI.parse(escaped.replace(/^file:\/\/(?:localhost(?=\/)|\/{2,})/i, 'file://')).fsPath);
}

/** The open documents, by path: one file has many spellings as a URI, such as `c%3A` and `C:`. */
export class Documents {
  readonly #byPath = new Map<string, TextDocument>();

  constructor(connection: Connection, onText: (path: string, text: string | undefined) => void) {
    const documents = new TextDocuments(TextDocument);
    documents.onDidChangeContent(({ document }) => {
      const path = pathOf(document.uri);
      if (path === undefined) return;
      this.#byPath.set(path, document);
      onText(path, document.getText());
    });
    documents.onDidClose(({ document }) => {
      const path = pathOf(document.uri);
      if (path === undefined || this.#byPath.get(path) !== document) return;
      const other = documents.all().findLast(({ uri }) => pathOf(uri) === path);
      if (other) this.#byPath.set(path, other);
      else this.#byPath.delete(path);
      onText(path, other?.getText());
    });
    documents.listen(connection);
  }

  /** Undefined for a closed file. */
  versionOf(path: string): number | undefined {
    return this.#byPath.get(path)?.version;
  }

  /** The URI of a file. While the file is open, it is spelt as the client spelt it. */
  uriOf(path: string): string {
    return this.#byPath.get(path)?.uri ?? URI.file(path).toString();
  }

  toClient(path: string, { start, end }: Range): Range {
    return { start: this.#shifted(path, start, 1), end: this.#shifted(path, end, 1) };
  }

  fromClient(path: string, position: Position): Position {
    return this.#shifted(path, position, -1);
  }

  /** Corrects a first-line position for a client that counts a byte-order mark as a column. The engine never does. */
  #shifted(path: string, position: Position, by: number): Position {
    if (position.line > 0 || !this.#byPath.get(path)?.getText().startsWith('\uFEFF')) return position;
    return { line: 0, character: Math.max(0, position.character + by) };
  }
}
