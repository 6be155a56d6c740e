/**
 * The editor's JSON extension reports syntax faults and repeated keys in an open file, and so does our server. Ours
 * gives way only while the other is really shown: that extension skips closed files, and may be switched off. Our
 * quick fixes stay, because the server offers them by position.
 */
import * as vscode from 'vscode';

const DUPLICATE_KEY = 0x208;

type Publish = (uri: vscode.Uri, diagnostics: vscode.Diagnostic[]) => void;

function isSyntaxFault(theirs: vscode.Diagnostic): boolean {
  return theirs.severity === vscode.DiagnosticSeverity.Error;
}

/** For each of our rules that overlaps: whether a finding of the JSON extension says the same. */
const SAYS_THE_SAME: Readonly<Record<string, (theirs: vscode.Diagnostic, ours: vscode.Diagnostic) => boolean>> = {
  'core/invalid-settings': isSyntaxFault,
  'profile/test-invalid': isSyntaxFault,
  'devcodex/json-invalid': isSyntaxFault,
  'devcodex/json-duplicate-key': (theirs, ours) => theirs.code === DUPLICATE_KEY && theirs.range.isEqual(ours.range),
};

function ruleOf({ code }: vscode.Diagnostic): string {
  return String(typeof code === 'object' ? code.value : code);
}

function withoutOverlap(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): vscode.Diagnostic[] {
  const others = vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'json' || source === 'jsonc');
  return diagnostics.filter((ours) => !others.some((theirs) => SAYS_THE_SAME[ruleOf(ours)]?.(theirs, ours)));
}

/** Filters one server's diagnostics on their way to the editor's list of problems. */
export class JsonOverlap implements vscode.Disposable {
  /** The files in which we have a finding that may overlap, by URI. */
  readonly #watched = new Map<
    string,
    { readonly all: vscode.Diagnostic[]; shown: number; readonly publish: Publish }
  >();
  readonly #listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.forEach((uri) => this.#review(uri)));

  handle(uri: vscode.Uri, all: vscode.Diagnostic[], publish: Publish): void {
    if (!all.some((each) => Object.hasOwn(SAYS_THE_SAME, ruleOf(each)))) {
      this.#watched.delete(uri.toString());
      return publish(uri, all);
    }
    this.#watched.set(uri.toString(), { all, shown: -1, publish });
    this.#review(uri);
  }

  dispose(): void {
    this.#listener.dispose();
  }

  #review(uri: vscode.Uri): void {
    const watched = this.#watched.get(uri.toString());
    const shown = watched && withoutOverlap(uri, watched.all);
    // Publishing is itself a change of diagnostics, so it must stop when nothing differs.
    if (!shown || shown.length === watched.shown) return;
    watched.shown = shown.length;
    watched.publish(uri, shown);
  }
}
