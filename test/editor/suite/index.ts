import Mocha from 'mocha';
import { uriOf } from './editor';

/** The entry that the editor calls. The results go to a file, which `suite.test.ts` judges. */
export async function run() {
  const mocha = new Mocha({
    timeout: 120_000,
    reporter: 'json',
    reporterOptions: { output: uriOf('../mocha.json').fsPath },
  });
  mocha.suite.emit('pre-require', globalThis, 'extension', mocha);
  await import('./extension');
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed.`);
}
