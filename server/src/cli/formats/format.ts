import type { CheckResult, SourceLines } from '../../service';
import type { Terminal } from '../terminal';

export interface CheckReport extends CheckResult {
  readonly sourceLines: SourceLines;
  /** Git's top level, else the working directory. Sites such as GitHub resolve a finding's path from there. */
  readonly repository: string;
  /** How many findings the baseline holds back. */
  readonly baselined?: number;
}

export type Format = (report: CheckReport, terminal: Terminal) => void;
