/** `npm run bench`. The method is in `docs/performance.md`. */
import { Argument, Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../../server/src/core/errors';
import { cold } from './rows/cold';
import { discovery } from './rows/discovery';
import { helper } from './rows/helper';
import { hooks } from './rows/hooks';
import { markdown } from './rows/markdown';
import { memory } from './rows/memory';
import { preview } from './rows/preview';
import { profiles } from './rows/profiles';
import { profileTests } from './rows/profileTests';
import type { Row } from './rows/row';
import { scaling } from './rows/scaling';
import { truth } from './rows/truth';
import { typing } from './rows/typing';
import { HEADER, isMet, machine, tableLine } from './table';
import { realFiles } from './workspaces/real';

const ROWS: Record<string, Row> = {
  cold,
  profiles,
  markdown,
  typing,
  helper,
  scaling,
  discovery,
  truth,
  memory,
  preview,
  profileTests,
  hooks,
};

function positive(text: string) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

async function bench(chosen: string[], flags: { rounds: number; real?: string[] }) {
  const real = Object.assign({}, ...(await Promise.all((flags.real ?? []).map(realFiles))));
  console.log(`Measured on ${machine()}.\n\n${HEADER}`);
  for (const name of chosen.length > 0 ? chosen : Object.keys(ROWS)) {
    for (const comparison of await ROWS[name]({ rounds: flags.rounds, real })) {
      console.log(tableLine(comparison));
      if (!isMet(comparison)) process.exitCode = 1;
    }
  }
}

new Command('npm run bench --')
  .description(
    'Measures the built engine beside its peers. Exits with 1 if a goal is missed, and 2 if it cannot measure.',
  )
  .addArgument(new Argument('[ROW...]', 'the rows to measure; all by default').choices(Object.keys(ROWS)))
  .option('--real <FOLDER...>', 'use the files in these folders in place of generated ones')
  .option('--rounds <N>', 'how often to repeat the slowest work', positive, 5)
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .action(bench)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(`The benchmark stopped: ${messageOf(error)}`);
    process.exit(2);
  });
