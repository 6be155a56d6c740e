import { pathToFileURL } from 'node:url';
import { diagnosticJson, explain, registry, type Severity } from '../../service';
import { child, VERSION } from '../../service/basics';
import type { Format } from './format';

const LEVELS: Readonly<Record<Severity, string>> = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };
const BASE = '%SRCROOT%';

/** A file's SARIF location. Outside the repository it is an absolute URI, because SARIF readers refuse `..`. */
function artifactLocation(file: string, path: string): object {
  if (file === path || file.startsWith('../')) return { uri: pathToFileURL(path).href };
  return { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE };
}

/** Escapes a message for SARIF, in which `[text](target)` is a link and `{0}` a placeholder. */
function literal(message: string): string {
  return (message.includes('](') ? message.replace(/[\\[\]]/g, '\\$&') : message).replace(/[{}]/g, '$&$&');
}

/** SARIF 2.1.0. */
export const sarif: Format = ({ diagnostics, repository }, terminal) => {
  const reported = new Set(diagnostics.map(({ rule }) => rule));
  const rules = [...registry.rules.values()].filter(({ id }) => reported.has(id));
  const results = diagnostics.map((diagnostic) => {
    const { file, line, column, endLine, endColumn, rule, severity, message } = diagnosticJson(
      diagnostic,
      repository,
      terminal.language,
    );
    const region = { startLine: line, startColumn: column, endLine, endColumn };
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: LEVELS[severity],
      message: { text: literal(message) },
      locations: [{ physicalLocation: { artifactLocation: artifactLocation(file, diagnostic.path), region } }],
    };
  });
  const driver = {
    name: 'Agent Contracts',
    semanticVersion: VERSION,
    rules: rules.map((rule) => ({
      id: rule.id,
      shortDescription: { text: terminal.say(rule.summary) },
      fullDescription: { text: terminal.say(rule.explanation) },
      help: { text: terminal.say(rule.explanation), markdown: terminal.say(explain(rule)) },
      defaultConfiguration: { level: LEVELS[rule.severity] },
    })),
  };
  const originalUriBaseIds = { [BASE]: { uri: pathToFileURL(child(repository, '')).href } };
  terminal.printJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      { tool: { driver }, language: terminal.language, columnKind: 'utf16CodeUnits', originalUriBaseIds, results },
    ],
  });
};
