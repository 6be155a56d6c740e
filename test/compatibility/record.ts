/** Records a release for the test beside this file: `npx tsx test/compatibility/record.ts BUILT_CHECKOUT NAME`. */
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { canonical, dirname } from '../../server/src/core/paths';
import { INPUTS, STORING_CALLS } from './inputs';
import { answersOf, buildAt, namesOf } from './surface';

/** Plans hold the times of files, and a whole second can be restored exactly on every file system. */
const INPUT_TIME = Math.floor(Date.now() / 1000) - 60;

function storedFile(path: string) {
  const bytes = fs.readFileSync(path);
  const text = bytes.toString();
  return Buffer.from(text).equals(bytes) ? { text } : { base64: bytes.toString('base64') };
}

async function record(home: string, name: string) {
  const scratch = fs.realpathSync(fs.mkdtempSync(`${tmpdir()}/agent-contracts-release-`));
  const root = canonical('work', scratch);
  const build = buildAt(home, root);
  for (const [file, content] of Object.entries(INPUTS)) {
    fs.mkdirSync(dirname(`${root}/${file}`), { recursive: true });
    fs.writeFileSync(`${root}/${file}`, content);
    fs.utimesSync(`${root}/${file}`, INPUT_TIME, INPUT_TIME);
  }
  for (const call of STORING_CALLS) {
    const { status, stdout } = await build.run(...call.split(' '), '--json');
    if (status !== 0) throw new Error(`${call}: ${stdout}`);
  }
  const stored = fs
    .readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => fs.statSync(`${root}/${file}`).isFile())
    .sort();
  const release = {
    inputTime: INPUT_TIME,
    files: Object.fromEntries(stored.map((file) => [file, storedFile(`${root}/${file}`)])),
    ...(await namesOf(build)),
    answers: await answersOf(build),
  };
  fs.writeFileSync(`${__dirname}/releases/${name}.json`, `${JSON.stringify(release, undefined, 1)}\n`);
  fs.rmSync(scratch, { recursive: true });
}

void record(canonical(process.argv[2]), process.argv[3]);
