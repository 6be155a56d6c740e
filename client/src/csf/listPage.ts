/** The HTML of a list. It has no script, and every text in it is escaped. */
import type { Text } from '../../../server/src/protocol';

export interface Action {
  readonly title: Text | string;
  readonly run: () => unknown;
}

export interface Row {
  readonly state?: 'good' | 'warning' | 'error' | 'open';
  readonly title: Text | string;
  readonly note?: Text | string;
  /** Shown whole, with their line breaks. */
  readonly paragraphs?: readonly (Text | string)[];
  readonly actions?: readonly Action[];
  readonly details?: readonly Row[];
}

export interface List {
  /** The result, in a few words. */
  readonly heading: Text | string;
  readonly note?: Text | string;
  readonly actions?: readonly Action[];
  readonly rows: readonly Row[];
}

const SIGNS = { good: '✓', warning: '!', error: '✕', open: '○' };

const STYLE = `
body { max-width: 52em; padding: 4px 20px 20px; line-height: 1.5; overflow-wrap: anywhere; }
h1 { font-size: 1.25em; font-weight: 600; margin: 14px 0 4px; }
ul { list-style: none; margin: 12px 0 0; padding: 0; }
li { position: relative; padding: 8px 0; border-top: 1px solid var(--vscode-panel-border); }
li[class] { padding-left: 1.6em; }
li ul { margin-top: 4px; }
li li { border: 0; padding-top: 1px; padding-bottom: 1px; }
p { margin: 4px 0; white-space: pre-wrap; }
a { margin-right: 1em; white-space: nowrap; text-decoration: none; }
a:hover { text-decoration: underline; }
.title, .note { margin-right: 0.6em; }
.note { color: var(--vscode-descriptionForeground); }
.sign { position: absolute; left: 0; width: 1em; text-align: center; font-weight: 700; }
.good > .sign { color: var(--vscode-testing-iconPassed); }
.warning > .sign, .open > .sign { color: var(--vscode-editorWarning-foreground); }
.error > .sign { color: var(--vscode-errorForeground); }`;

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function listHtml(list: List, say: (text: Text | string) => string, linkTo: (action: Action) => string): string {
  const shown = (text: Text | string): string => escape(say(text));
  const links = (actions: readonly Action[] = []): string =>
    actions
      .map((action) => `<a href="${escape(linkTo(action))}" title="${shown(action.title)}">${shown(action.title)}</a>`)
      .join(' ');
  const rowHtml = ({ state, title, note, paragraphs = [], actions, details }: Row): string =>
    [
      state ? `<li class="${state}"><span class="sign">${SIGNS[state]}</span>` : '<li>',
      `<span class="title">${shown(title)}</span> `,
      note ? `<span class="note">${shown(note)}</span> ` : '',
      links(actions),
      ...paragraphs.map((text) => `<p>${shown(text)}</p>`),
      rowsHtml(details),
      '</li>',
    ].join('');
  const rowsHtml = (rows: readonly Row[] = []): string =>
    rows.length > 0 ? `<ul>${rows.map(rowHtml).join('')}</ul>` : '';
  return `<!DOCTYPE html>
<html>
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <style>${STYLE}</style>
  </head>
  <body>
    <h1>${shown(list.heading)}</h1>
    ${list.note ? `<p class="note">${shown(list.note)}</p>` : ''}
    <div>${links(list.actions)}</div>
    ${rowsHtml(list.rows)}
  </body>
</html>`;
}
