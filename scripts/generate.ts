/** Writes the files that are derived from the source. With `--check` it only fails if one is out of date. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import { ROOT } from './build/bundle';
import { manifestFiles } from './generate/manifest';
import { referencePage } from './generate/referencePage';
import { rulePages } from './generate/rulePages';
import { settingsSchemas } from './generate/settingsSchemas';

async function main(): Promise<void> {
  const files = { ...manifestFiles(), ...settingsSchemas(), ...rulePages(), ...(await referencePage()) };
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

void main();
