/** Generates each family's `rules/index.ts`, so that writing a rule is enough to register it. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import { ROOT } from '../build/bundle';

const SERVER = path.join(ROOT, 'server/src');
const HEADER = '// Written by `npm run generate` from every `defineRule` in this family.\n';

/** The names of the rules in a file. It throws for a rule that the index could not import. */
export function rulesIn(file: string, source: string): string[] {
  const names = source.match(/(?<=^export const )\w+(?= = defineRule\()/gm) ?? [];
  if (names.length === (source.match(/(?<!function )\bdefineRule[(<]/g) ?? []).length) return names;
  throw new Error(`${file}: write each rule as "export const NAME = defineRule({…})", or it cannot be registered.`);
}

function indexOf(family: string): string {
  const folder = path.join(SERVER, family);
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const lines = files.flatMap((file) => {
    const names = rulesIn(file, fs.readFileSync(path.join(folder, file), 'utf8'));
    const relative = path.relative('rules', file).replaceAll('\\', '/').replace(/\.ts$/, '');
    const from = relative.startsWith('.') ? relative : `./${relative}`;
    return names.length > 0 ? `export { ${names.join(', ')} } from '${from}';\n` : [];
  });
  return HEADER + lines.sort().join('');
}

export function ruleIndexes(): Record<string, string> {
  const families = fs.readdirSync(SERVER).filter((name) => fs.existsSync(path.join(SERVER, name, 'rules')));
  return Object.fromEntries(families.map((family) => [`server/src/${family}/rules/index.ts`, indexOf(family)]));
}
