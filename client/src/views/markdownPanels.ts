/**
 * Shows the server's Markdown documents, each in a panel of its own. The editor's Markdown preview would not do: it
 * moves on to whichever Markdown file gets the focus, and it drops links to files.
 */
import * as vscode from 'vscode';

const OPEN_LINE = 'agentContracts.openLine';
const LINK_TO_LINE = /\]\((file:[^\s)#]+)#L(\d+)\)/g;

const HEAD = `<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  body { padding: 0 20px 20px; font-size: 14px; line-height: 1.5; }
  h1, h2, h3 { font-weight: 600; overflow-wrap: anywhere; }
  h1 { font-size: 1.6em; }
  h2 { font-size: 1.25em; }
  a { text-decoration: none; }
  a:hover { text-decoration: underline; }
  table { border-collapse: collapse; width: 100%; }
  th, td { padding: 4px 8px; border-bottom: 1px solid var(--vscode-panel-border); text-align: left; vertical-align: top; }
  td, code { overflow-wrap: anywhere; }
  code { font-family: var(--vscode-editor-font-family); }
  pre { padding: 12px; overflow: auto; background: var(--vscode-textCodeBlock-background); }
  pre code { padding: 0; color: inherit; background: none; }
</style>`;

interface Shown {
  readonly uri: vscode.Uri;
  readonly panel: vscode.WebviewPanel;
  markdown: string;
}

/** Renders Markdown as a panel's HTML. Rejects when the built-in Markdown extension is switched off. */
async function pageOf(markdown: string): Promise<string> {
  const linked = markdown.replace(LINK_TO_LINE, (_, url: string, line: string) => {
    // The editor decodes a command's arguments twice, which a URL's own escapes would not survive.
    const query = encodeURIComponent(JSON.stringify([Buffer.from(url).toString('hex'), Number(line)]));
    return `](command:${OPEN_LINE}?${query})`;
  });
  const body = await vscode.commands.executeCommand<string>('markdown.api.render', linked);
  return `<!DOCTYPE html><html><head>${HEAD}</head><body>${body}</body></html>`;
}

export class MarkdownPanels {
  readonly #shown = new Map<string, Shown>();

  constructor(
    context: vscode.ExtensionContext,
    private readonly textOf: (uri: vscode.Uri) => Promise<string>,
  ) {
    context.subscriptions.push(
      vscode.commands.registerCommand(OPEN_LINE, (url: string, line: number) => this.#openLine(url, line)),
    );
  }

  async show(uri: vscode.Uri): Promise<void> {
    const markdown = await this.textOf(uri);
    const html = await pageOf(markdown).catch(() => undefined);
    const viewColumn = vscode.ViewColumn.Beside;
    if (html === undefined) return void (await vscode.window.showTextDocument(uri, { viewColumn, preview: false }));
    const key = uri.toString();
    const open = this.#shown.get(key);
    if (open) return open.panel.reveal();
    const title = /^# (.+)/.exec(markdown)?.[1]?.replace(/\\(.)|`/g, '$1') ?? uri.path;
    const options = { enableCommandUris: [OPEN_LINE], enableFindWidget: true, localResourceRoots: [] };
    // The panel opens in the column of another of these panels, or else beside the editor.
    const column = [...this.#shown.values()][0]?.panel.viewColumn ?? viewColumn;
    const panel = vscode.window.createWebviewPanel('agentContracts.markdown', title, column, options);
    const shown = { uri, panel, markdown };
    panel.webview.html = html;
    this.#shown.set(key, shown);
    panel.onDidChangeViewState(() => this.#refresh(shown));
    panel.onDidDispose(() => this.#shown.delete(key));
  }

  refresh(): void {
    for (const shown of this.#shown.values()) void this.#refresh(shown);
  }

  async #refresh(shown: Shown): Promise<void> {
    if (!shown.panel.visible) return;
    // While the server restarts, the last text stays.
    const markdown = await this.textOf(shown.uri).catch(() => shown.markdown);
    if (markdown === shown.markdown) return;
    shown.markdown = markdown;
    const html = await pageOf(markdown);
    const isLatest = shown.markdown === markdown && this.#shown.get(shown.uri.toString()) === shown;
    if (isLatest) shown.panel.webview.html = html;
  }

  /** Opens the file in another column than the panel, which therefore stays in view. */
  async #openLine(url: string, line: number): Promise<void> {
    const taken = [...this.#shown.values()].find(({ panel }) => panel.active)?.panel.viewColumn;
    const other = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== taken)?.viewColumn;
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    const uri = vscode.Uri.parse(Buffer.from(url, 'hex').toString());
    await vscode.window.showTextDocument(uri, { viewColumn: other ?? vscode.ViewColumn.Beside, selection });
  }
}
