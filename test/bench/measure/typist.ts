import assert from 'node:assert/strict';
import type { PublishDiagnosticsParams } from 'vscode-languageserver/node';
import type { LspClient } from '../../support/lspClient';
import { LONG_INBOX, LONG_PROFILE } from '../workspaces/mixed';
import type { Trial } from './interleave';
import { elapsed } from './server';

/** Where to type, and the rule that any digit there sets off. */
export const TYPOS = [
  { document: 'a 40 KB profile', name: LONG_PROFILE, at: 'builtin.web.search‸', rule: 'profile/unknown-tool' },
  {
    document: 'an inbox of 200 entries',
    name: LONG_INBOX,
    at: '@MSG:101 -->\nhold-assign‸',
    rule: 'csf/header-invalid',
  },
];

/**
 * Opens a document. Each trial then makes a typo that it has not made before, or takes it back, and times the way to
 * the diagnostics of that version. These must have gained or lost the finding.
 */
export async function typist(client: LspClient, { name, at, rule }: (typeof TYPOS)[number]): Promise<Trial> {
  await client.open(name);
  await client.settled();
  const uri = client.uri(name);
  const start = client.positionOf(name, at);
  let version = 1;
  let typed = '';
  const published = (): PublishDiagnosticsParams | undefined =>
    client.sent('textDocument/publishDiagnostics').find((each) => each.uri === uri && each.version === version);
  return async () => {
    const end = { ...start, character: start.character + typed.length };
    version++;
    typed = typed ? '' : String(version);
    client.received.length = 0;
    const ms = await elapsed(() => client.change(name, typed, { start, end }).then(() => client.until(published)));
    const isReported = published()?.diagnostics.some(({ code }) => code === rule);
    assert.equal(isReported, typed !== '', `${rule} did not follow an edit of ${name}`);
    return ms;
  };
}
