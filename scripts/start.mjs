// `npm start`: checks the given paths, or else the examples, whose faults are deliberate and so no failure.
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
