import {
  CodeLensRefreshRequest,
  DiagnosticSeverity,
  InlayHintRefreshRequest,
  type Diagnostic as LspDiagnostic,
} from 'vscode-languageserver/node';
import { DID_CHECK, type Status } from '../protocol';
import { registry, type Diagnostic, type FileStore } from '../service';
import { arrivalIn } from './arrivals';
import { ruleLink } from './ruleLinks';
import type { Publisher, Session } from './session';

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** Lenses, hints and views wait for a pause in typing. Diagnostics do not. */
const REFRESH_DELAY_MS = 120;

export function toLspDiagnostic(
  session: Session,
  { path, range, severity, rule, message, related }: Diagnostic,
): LspDiagnostic {
  const hasLinks = session.capabilities.textDocument?.publishDiagnostics?.codeDescriptionSupport;
  return {
    range: session.documents.toClient(path, range),
    severity: SEVERITIES[severity],
    source: 'agent-contracts',
    code: rule,
    codeDescription: hasLinks ? { href: ruleLink(session, rule) } : undefined,
    message: session.say(message),
    relatedInformation: related?.map((each) => ({
      location: session.location(each),
      message: session.say(each.message),
    })),
  };
}

/** Sends the client the diagnostics that have changed, and asks it to refresh lenses, hints and views. */
export class DiagnosticPublisher implements Publisher {
  /** What the client shows, for each file that has findings. */
  readonly #shown = new Map<string, { readonly uri: string; readonly json: string }>();
  /** The documents edited since the last publish. Each of ours gets its diagnostics again, even if unchanged. */
  readonly #edited = new Set<string>();
  #seen: { readonly files: FileStore; readonly revision: number } | undefined;
  #refresh: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {}

  noteEdit(path: string): void {
    this.#edited.add(path);
  }

  publish(reported: ReadonlySet<string>): void {
    const { files } = this.session;
    const isNewWorkspace = this.#seen?.files !== files;
    for (const path of new Set([...reported, ...this.#edited, ...(isNewWorkspace ? this.#shown.keys() : [])])) {
      this.#publishFile(path);
    }
    this.#edited.clear();
    if (!isNewWorkspace && reported.size === 0 && this.#seen?.revision === files.revision) return;
    this.#seen = { files, revision: files.revision };
    clearTimeout(this.#refresh);
    this.#refresh = setTimeout(() => this.#refreshViews(), REFRESH_DELAY_MS);
  }

  dispose(): void {
    clearTimeout(this.#refresh);
  }

  #publishFile(path: string): void {
    const { documents, connection, workspace } = this.session;
    const diagnostics = workspace.analysis.diagnosticsOf(path).map((each) => toLspDiagnostic(this.session, each));
    const uri = documents.uriOf(path);
    const json = JSON.stringify(diagnostics);
    const shown = this.#shown.get(path);
    const version = documents.versionOf(path);
    const isOwed = this.#edited.has(path) && version !== undefined && workspace.analysis.has(path);
    if (!isOwed && (shown?.json ?? '[]') === json && (shown?.uri ?? uri) === uri) return;
    if (shown && shown.uri !== uri) void connection.sendDiagnostics({ uri: shown.uri, diagnostics: [] });
    void connection.sendDiagnostics({ uri, version, diagnostics });
    if (diagnostics.length > 0) this.#shown.set(path, { uri, json });
    else this.#shown.delete(path);
  }

  #refreshViews(): void {
    const { connection, capabilities, options, documents, workspace } = this.session;
    const { analysis } = workspace;
    const ignore = (): void => undefined;
    if (capabilities.workspace?.codeLens?.refreshSupport)
      connection.sendRequest(CodeLensRefreshRequest.type).catch(ignore);
    if (capabilities.workspace?.inlayHint?.refreshSupport)
      connection.sendRequest(InlayHintRefreshRequest.type).catch(ignore);
    if (!options.ownClient) return;
    const severities = [...this.#shown.keys()].flatMap((path) =>
      analysis.diagnosticsOf(path).map(({ severity }) => severity),
    );
    const count = (wanted: string): number => severities.filter((severity) => severity === wanted).length;
    const checked = analysis.checkedPaths();
    const present = new Set(checked.flatMap((path) => registry.familiesOf(path)));
    const status: Status = {
      files: checked.length,
      errors: count('error'),
      warnings: count('warning'),
      families: Object.fromEntries(registry.families.map((family) => [family.id, present.has(family)])),
      changedOnDisk: [...workspace.files.open.keys()]
        .filter((path) => arrivalIn(workspace, path))
        .map((path) => documents.uriOf(path)),
    };
    void connection.sendNotification(DID_CHECK, status);
  }
}
