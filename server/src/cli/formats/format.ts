import type { SourceLines } from '../../core/checking/sourceLine';
import type { CheckResult } from '../../service';
import type { Terminal } from '../terminal';

export interface CheckReport extends CheckResult {
  readonly sourceLines: SourceLines;
  /** How many findings the baseline holds back. */
  readonly baselined?: number;
}

export type Format = (report: CheckReport, terminal: Terminal) => void;
