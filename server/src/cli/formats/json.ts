import { checkJson } from '../../service';
import type { Format } from './format';

export const json: Format = (report, terminal) => {
  terminal.printJson({ ...checkJson(report, terminal.io.cwd, terminal.language), baselined: report.baselined });
};
