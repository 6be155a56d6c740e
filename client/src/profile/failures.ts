import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import type { ProfileFailure } from '../../../server/src/protocol';
import type { Host } from '../host';

interface Shown {
  readonly uri: vscode.Uri;
  readonly diagnostic: vscode.Diagnostic;
  /** The profile, and the file that the failure is in. */
  readonly sources: readonly vscode.Uri[];
  readonly savedAt: string;
}

function savedAt(sources: readonly vscode.Uri[]): string {
  return sources.map(({ fsPath }) => statSync(fsPath, { throwIfNoEntry: false })?.mtimeMs).join();
}

async function rangeOfLine(uri: vscode.Uri, line: number): Promise<vscode.Range> {
  try {
    const { range, firstNonWhitespaceCharacterIndex } = (await vscode.workspace.openTextDocument(uri)).lineAt(line - 1);
    return range.with(range.start.translate(0, firstNonWhitespaceCharacterIndex));
  } catch {
    return new vscode.Range(line - 1, 0, line - 1, 0);
  }
}

/** Each profile's failure in its last run, in Problems. It goes when the source changes, as it may no longer be true. */
export class Failures {
  readonly #collection = vscode.languages.createDiagnosticCollection('agentContracts.profileRuns');
  readonly #byProfile = new Map<string, Shown>();

  constructor(host: Host) {
    host.context.subscriptions.push(
      this.#collection,
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const isEdited = (uri: vscode.Uri): boolean => uri.toString() === document.uri.toString();
        if (contentChanges.length > 0) this.#drop(({ sources }) => sources.some(isEdited));
      }),
      host.onDidCheck(() => this.#drop((shown) => savedAt(shown.sources) !== shown.savedAt)),
    );
  }

  /** `fallbackLine` stands in when the failure has no line of its own. */
  async report(path: string, failure: ProfileFailure | null, cwd: string, fallbackLine = 1): Promise<void> {
    const profile = vscode.Uri.file(path);
    this.#byProfile.delete(profile.toString());
    // The findings of the rules are in Problems already.
    if (failure && failure.code !== 'static-errors') {
      const uri = failure.line === null ? profile : vscode.Uri.file(resolve(cwd, failure.file));
      const diagnostic = new vscode.Diagnostic(await rangeOfLine(uri, failure.line ?? fallbackLine), failure.message);
      diagnostic.source = 'agent-contracts';
      diagnostic.code = failure.code;
      const sources = [profile, uri];
      this.#byProfile.set(profile.toString(), { uri, diagnostic, sources, savedAt: savedAt(sources) });
    }
    this.#publish();
  }

  #drop(isOver: (shown: Shown) => boolean): void {
    const over = [...this.#byProfile].filter(([, shown]) => isOver(shown));
    for (const [profile] of over) this.#byProfile.delete(profile);
    if (over.length > 0) this.#publish();
  }

  #publish(): void {
    this.#collection.clear();
    this.#collection.set([...this.#byProfile.values()].map(({ uri, diagnostic }) => [uri, [diagnostic]]));
  }
}
