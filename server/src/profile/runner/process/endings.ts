import { t, type Text } from '../../../core/language';
import type { ProfileFailureCode } from '../api';
import { cancelled, RunFailure } from '../failure';
import type { Ending } from './processTree';
import { MAX_MEMORY_MIB, MAX_OUTPUT_MIB } from '../childMessages';

export interface Step {
  /** The failure code for a process that ends early. */
  readonly code: ProfileFailureCode;
  /** What was running, as the subject of a sentence. */
  readonly subject: Text;
  readonly path: string;
  readonly timeoutSeconds: number;
}

function explain(ending: Ending, { subject: { en, zh }, timeoutSeconds }: Step): Text {
  switch (ending.reason) {
    case 'timeout':
      return t(
        `${en} did not finish within ${timeoutSeconds} s and was ended. Look for a loop or a promise that never settles, or raise profile.timeoutSeconds in agent-contracts.json.`,
        `${zh}未在 ${timeoutSeconds} 秒内完成，已被终止。请检查是否有死循环或永不结束的 Promise，或在 agent-contracts.json 中调大 profile.timeoutSeconds。`,
      );
    case 'flood':
      return t(
        `${en} gave more than the limit of ${MAX_OUTPUT_MIB} MiB of output and was ended.`,
        `${zh}的输出超过了 ${MAX_OUTPUT_MIB} MiB 的上限，已被终止。`,
      );
    case 'memory':
      return t(
        `${en} used more than the limit of ${MAX_MEMORY_MIB} MiB of memory and was ended.`,
        `${zh}占用的内存超过了 ${MAX_MEMORY_MIB} MiB 的上限，已被终止。`,
      );
    case 'unstarted':
      return t(`${en} could not be started: ${ending.cause}`, `${zh}无法启动：${ending.cause}`);
    default: {
      const status = ending.reason === 'exited' ? ending.status : '';
      return t(
        `${en} ended its process (${status}) before it answered. Look for process.exit or a crash.`,
        `${zh}在给出结果之前结束了进程（${status}）。请检查是否调用了 process.exit 或发生了崩溃。`,
      );
    }
  }
}

/** What to throw for a process that ended before its work was done. */
export function errorOf(ending: Ending, step: Step): Error {
  if (ending.reason === 'cancelled') return cancelled();
  const code = ending.reason === 'timeout' ? 'timeout' : step.code;
  return new RunFailure(code, explain(ending, step), { path: step.path, line: null });
}
