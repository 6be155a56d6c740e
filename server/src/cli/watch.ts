import { once } from 'node:events';
import { check, LiveWorkspace, registry, type CheckResult, type Environment } from '../service';
import { messageOf, t } from '../service/basics';
import type { Terminal } from './terminal';

const CLEAR_SCREEN = '\x1b[2J\x1b[3J\x1b[H';

/** `check --watch`: reports again whenever something that the check read has changed, until Ctrl+C. */
export async function watch(
  roots: readonly string[],
  environment: Environment,
  terminal: Terminal,
  show: (result: CheckResult) => Promise<void>,
): Promise<void> {
  const { files, signal } = environment;
  const onError = (error: unknown): void => terminal.warn(messageOf(error));
  let shownRevision: number | undefined;
  let showing = Promise.resolve();
  const report = async (): Promise<void> => {
    if (terminal.io.isTerminal('out')) terminal.io.out(CLEAR_SCREEN);
    // A full check is cheap here, since every file is parsed already, and it gives the same report as `check`.
    await show(await check({ paths: roots }, environment));
    terminal.warn(t('Watching for changes. Press Ctrl+C to stop.', '正在监视文件变化。按 Ctrl+C 退出。'));
  };
  const workspace = new LiveWorkspace(registry, files, {
    roots,
    isWatched: false,
    onError,
    onSettled: (reported) => {
      if (reported.size === 0 && shownRevision === files.revision) return;
      shownRevision = files.revision;
      showing = showing.then(report).catch(onError);
    },
  });
  const keepAlive = setInterval(() => undefined, 2 ** 30);
  await once(signal, 'abort');
  clearInterval(keepAlive);
  workspace.dispose();
  await showing;
}
