import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** The preview's empty page. It holds no text of the user's, and may load only our script and our styles. */
export function pageHtml(webview: vscode.Webview, assets: vscode.Uri): string {
  const nonce = randomUUID();
  const url = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html>
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" nonce="${nonce}" href="${url('page.css')}">
    <script defer nonce="${nonce}" src="${url('page.js')}"></script>
  </head>
  <body></body>
</html>`;
}
