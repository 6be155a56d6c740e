import assert from 'node:assert/strict';
import type { PublishDiagnosticsParams } from 'vscode-languageserver/node';
import { medians } from '../measure/interleave';
import { elapsed, settledServer } from '../measure/server';
import { typist } from '../measure/typist';
import { PROFILE_ROOT, profiles } from '../workspaces/profiles';
import { onDisk } from '../workspaces/scratch';
import type { Row } from './row';

const HELPER = `${PROFILE_ROOT}/shared.ts`;
const SCHEMA = /^export const InitialSchema = .*$/m;

/** The 14 profiles, with their initial schema moved into one helper. */
function sharingProfiles() {
  const texts = Object.entries(profiles().files).map(([name, text]) => [
    name,
    String(text).replace('chaptr', 'chapter'),
  ]);
  const imported = 'import {InitialSchema} from "./shared";\nexport {InitialSchema};';
  const files = {
    ...Object.fromEntries(texts.map(([name, text]) => [name, text.replace(SCHEMA, imported)])),
    [HELPER]: `import {Type} from "nbook/profile-sdk";\n${SCHEMA.exec(texts[0][1])![0]}\n`,
  };
  return { names: texts.map(([name]) => name), sample: { files, checked: texts.length + 1, faults: [] } };
}

export const helper: Row = async ({ rounds }) => {
  const { names, sample } = sharingProfiles();
  const client = await settledServer(onDisk(sample));
  const typists = [];
  for (const name of names) {
    typists.push(
      await typist(client, { document: name, name, at: 'builtin.web.search‸', rule: 'profile/unknown-tool' }),
    );
  }
  await client.open(HELPER);
  const start = client.positionOf(HELPER, '{chapter‸');
  const importers = names.map((name) => client.uri(name));
  let typed = '';

  /** Renames the field, or takes that back. Each importer must gain or lose its finding. */
  const editHelper = async () => {
    const end = { ...start, character: start.character + typed.length };
    typed = typed ? '' : 's';
    client.received.length = 0;
    const published = (): PublishDiagnosticsParams[] =>
      client.sent('textDocument/publishDiagnostics').filter(({ uri }) => importers.includes(uri));
    const ms = await elapsed(() =>
      client.change(HELPER, typed, { start, end }).then(() => client.until(() => published().length >= names.length)),
    );
    const reported = published().filter(({ diagnostics }) =>
      diagnostics.some(({ code }) => code === 'profile/unknown-field'),
    );
    assert.equal(reported.length, typed ? names.length : 0, 'the importers did not follow an edit of the helper');
    return ms;
  };

  const [ours, ...own] = await medians(rounds * 5, [editHelper, ...typists]);
  await client.stop();
  const work = `Edit of a helper to the diagnostics of its ${names.length} importers`;
  const theirs = own.reduce((sum, ms) => sum + ms, 0);
  return [{ work, ours, against: 'one edit in each of them', theirs, goal: { atMost: 3 } }];
};
