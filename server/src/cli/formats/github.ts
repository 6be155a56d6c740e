import { diagnosticJson, type Severity } from '../../service';
import { harmless } from '../../service/basics';
import type { Format } from './format';

const COMMANDS: Readonly<Record<Severity, string>> = {
  error: 'error',
  warning: 'warning',
  info: 'notice',
  hint: 'notice',
};

function escape(text: string, special: RegExp): string {
  return harmless(text.replace(special, encodeURIComponent));
}

/** GitHub Actions workflow commands, one line for each finding. */
export const github: Format = ({ diagnostics, repository }, terminal) => {
  const lines = diagnostics.map((diagnostic) => {
    const found = diagnosticJson(diagnostic, repository, terminal.language);
    // GitHub takes columns only within one line.
    const columns = found.line === found.endLine ? { col: found.column, endColumn: found.endColumn } : {};
    const properties = Object.entries({
      file: found.file,
      line: found.line,
      endLine: found.endLine,
      ...columns,
      title: found.rule,
    })
      .map(([name, value]) => `${name}=${escape(String(value), /[%\r\n:,]/g)}`)
      .join(',');
    return `::${COMMANDS[found.severity]} ${properties}::${escape(found.message, /[%\r\n]/g)}`;
  });
  terminal.print(lines.join('\n'));
};
