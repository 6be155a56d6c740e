import * as fs from 'node:fs';
import { registry } from '../../server/src/service';
import { ROOT } from '../support/workspace';

export type Texts = Readonly<Record<string, string>>;

function filesOfCase(name: string): Texts {
  const [, ...parts] = fs.readFileSync(`${ROOT}/test/cases/${name}`, 'utf8').split(/^-- (.+) --\n/m);
  const entries = parts.flatMap((part, index) => (index % 2 === 0 ? [[part, parts[index + 1]]] : []));
  return Object.fromEntries(entries.filter(([file]) => !file.startsWith('@')));
}

/** The failing example of each rule, by its id. */
export const FAILING: readonly (readonly [string, Texts])[] = [...registry.rules.values()]
  .filter(({ example }) => !example.illustrative)
  .map(({ id, example }) => [id, { ...example.context, ...example.failing }]);

export function claimedIn(texts: Texts) {
  return Object.keys(texts).filter((name) => registry.claims(`/${name}`));
}

/** Small workspaces of all families, by name: those, and the acceptance cases. */
export const CORPUS = [
  ...FAILING,
  ...fs
    .readdirSync(`${ROOT}/test/cases`, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.case'))
    .sort()
    .map((name) => [name, filesOfCase(name)] as const),
].filter(([, texts]) => claimedIn(texts).length > 0);
