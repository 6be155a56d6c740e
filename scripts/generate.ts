/** Writes the files that are derived from the source. With `--check` it only fails if one is out of date. */
import * as fs from 'node:fs';
import * as path from 'node:path';
import { ROOT } from './build/bundle';
import { manifestFiles } from './generate/manifest';
import { referenceFiles } from './generate/reference';

async function main(): Promise<void> {
  for (const [name, text] of Object.entries({ ...manifestFiles(), ...(await referenceFiles()) })) {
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
