/** The false lines of one file, as its readers are told of them. */
import type { Files } from '../../core/files/files';
import { t, type Text } from '../../core/language';
import { shortened } from '../../core/text/shorten';
import type { ClaimKind } from './claim';
import { KIND_NAMES, rowsIn } from './matrix';

export interface StaleClaim {
  /** In the file, counting from 1. */
  readonly line: number;
  readonly kind: ClaimKind;
  readonly value: string;
  /** Null when what the line names is not there at all. */
  readonly actual: string | null;
  /** For a fact, the manifest's key. For a dependency, its name. For a script, the program that runs it. */
  readonly subject?: string;
}

/** Those whose finding is suppressed are left out. */
export function staleClaimsIn(files: Files, path: string): StaleClaim[] {
  return rowsIn(files, path)
    .filter(({ status }) => status === 'stale-profile')
    .map(({ line, claim: { kind, value, actual = null, subject } }) => ({
      line,
      kind,
      value,
      actual,
      ...(subject && { subject }),
    }));
}

export function staleClaimText({ line, kind, value, actual, subject }: StaleClaim): Text {
  const { en, zh } = subject !== undefined && kind !== 'script' ? t(subject, subject) : KIND_NAMES[kind];
  const claimed = shortened(value);
  const truth =
    actual === null
      ? t('is not in the project', '在项目中不存在')
      : t(`is now ${shortened(actual)}`, `现为 ${shortened(actual)}`);
  return t(`Line ${line}: ${en} ${claimed} ${truth.en}.`, `第 ${line} 行：${zh} ${claimed} ${truth.zh}。`);
}
