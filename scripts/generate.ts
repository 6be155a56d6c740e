/** Writes the files that are derived from the source. With `--check` it only fails if one is out of date. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import { ROOT } from './build/bundle';
import { ruleIndexes } from './generate/ruleIndexes';

function write(files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(ROOT, name);
    if (fs.existsSync(file) && fs.readFileSync(file, 'utf8').replaceAll('\r\n', '\n') === text) continue;
    if (process.argv.includes('--check')) {
      console.error(`${name} is out of date. Run: npm run generate`);
      process.exitCode = 1;
    } else {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, text);
    }
  }
}

async function main(): Promise<void> {
  // The other generators import the rules, so they load only when the indexes are right.
  write(ruleIndexes());
  write((await import('./generate/manifest')).manifestFiles());
  write((await import('./generate/settingsSchemas')).settingsSchemas());
  write((await import('./generate/rulePages')).rulePages());
  write(await (await import('./generate/referencePage')).referencePage());
}

void main();
