import { expect, test } from 'vitest';
import { MODULES, SDK_MODULE } from '../../../server/src/profile/upstream/modules';
import snippets from '../../../snippets/profile.json';
import { workspace } from '../../support/workspace';
import { USER } from '../operations/fixtures';
import { typeErrors } from './typeErrors';

const used = new Set<string>();

/** The text after the author has accepted every default, in `critic.profile.tsx`. */
function expand(prefix: string) {
  used.add(prefix);
  const stops = new Map<string, string>();
  return Object.values(snippets)
    .find((snippet) => snippet.prefix === prefix)!
    .body.join('\n')
    .replace(/\$\{TM_FILENAME_BASE\/(.*?)\/\/\}/, (_, pattern) => 'critic.profile'.replace(new RegExp(pattern), ''))
    .replace(/\$\{(\d)(?::([^}]*)|\|([^,]*)[^}]*)\}|\$(\d)/g, (_, stop, text, choice, mirror) =>
      mirror ? (stops.get(mirror) ?? '') : stops.set(stop, text ?? choice).get(stop)!,
    );
}

const WHOLE = expand('nb-profile');

const ASSEMBLED = `/** @jsxImportSource ${SDK_MODULE} */
import {${MODULES[SDK_MODULE].exports.join(', ')}, type Static} from "${SDK_MODULE}";
export const profileManifest = {key: "critic", name: "Critic"} as const;
export const InitialSchema = Type.Object({});
${expand('nb-settings-schema')}
export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    tools: toolset(builtin.file.read),
    ${['nb-settings', 'nb-home', 'nb-hook'].map(expand).join('\n')}
    context: () => (
        <ProfilePrompt>
            ${['nb-system', 'nb-history', 'nb-model-context', 'nb-appending'].map(expand).join('\n')}
            <AppendingSet>${['nb-reminder', 'nb-watch', 'nb-tool-call', 'nb-import'].map(expand).join('\n')}</AppendingSet>
        </ProfilePrompt>
    ),
});
`;

test('every snippet is tried', () => {
  expect([...used].sort()).toEqual(
    Object.values(snippets)
      .map(({ prefix }) => prefix)
      .sort(),
  );
});

test.each([
  ['the whole profile', WHOLE, '    '],
  ['the whole profile, indented with tabs', WHOLE, '\t'],
  ['all the parts together', ASSEMBLED, '    '],
])('%s: no finding, no type error, and it renders', async (_, source, indent) => {
  const file = `${USER}/critic.profile.tsx`;
  const ws = workspace({ [file]: source.replaceAll('\t', indent) });
  expect(await ws.findings()).toEqual([]);
  expect(typeErrors([ws.path(file)])).toEqual([[]]);
  expect((await ws.json('profile', 'preview', 'critic')).systemPrompt).toBe('Who the agent is, and how it works.');
});
