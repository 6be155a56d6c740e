// `npm start`: checks the given paths, or else the examples. Their faults are deliberate, so they do not fail it.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const args = process.argv.slice(2);
const isDemo = args.length === 0;
const cwd = isDemo ? root : (process.env.INIT_CWD ?? root);
const { status } = spawnSync(process.execPath, [`${root}/dist/cli.js`, 'check', ...(isDemo ? ['examples'] : args)], {
  cwd,
  stdio: 'inherit',
});
process.exitCode = isDemo && status === 1 ? 0 : (status ?? 1);
