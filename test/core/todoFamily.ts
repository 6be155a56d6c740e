/** A family of a few lines, so that the core's tests depend on no real one. It claims each `*.todo.md`. */
import { Type } from '@sinclair/typebox';
import { CheckRun } from '../../server/src/core/checking/checkRun';
import { Registry } from '../../server/src/core/checking/registry';
import type { Family } from '../../server/src/core/family';
import type { Files } from '../../server/src/core/files/files';
import { t } from '../../server/src/core/language';
import { dirname, join, relative } from '../../server/src/core/paths';
import { fixOf, type Checker, type Fix, type Rule } from '../../server/src/core/rules/rule';
import { replace } from '../../server/src/core/text/edits';
import type { Span, TextFile } from '../../server/src/core/text/textFile';
import { MEMORY_ROOT, memoryWorkspace } from '../support/memoryDisk';
import type { Fixture } from '../support/workspace';

type Subject = { files: Files; file: TextFile };
/** Gives a match's fixes, or undefined when it is no finding. */
type Judge = (match: RegExpMatchArray, span: Span, subject: Subject) => Fix[] | undefined;

const TEXT = t('found', '发现');

const todoFile: Checker = {
  subjectsOf: (_, path) => [path],
  load: (files, path) => files.read(path) && { files, file: files.read(path) },
};

function rule(name: string, pattern: RegExp, judge: Judge): Rule<Subject> {
  return {
    id: `todo/${name}`,
    severity: 'warning',
    summary: TEXT,
    explanation: TEXT,
    messages: { found: TEXT },
    example: { failing: {}, passing: {} },
    on: todoFile,
    check(subject, report) {
      for (const match of subject.file.text.matchAll(pattern)) {
        const span = { start: match.index, end: match.index + match[0].length };
        const fixes = judge(match, span, subject);
        if (fixes) report({ path: subject.file.path, span, message: 'found', fixes });
      }
    },
  };
}

function becomes(safety: Fix['safety'], text: string): Judge {
  return (_, span, { file }) => [fixOf(safety, TEXT, file.path, replace(span, text))];
}

const todo: Family = {
  id: 'todo',
  title: TEXT,
  claims: (_, name) => name.endsWith('.todo.md'),
  homes: ['.todo'],
  settings: Type.Partial(Type.Object({ limit: Type.Integer(), owner: Type.String() })),
  rules: {
    typo: rule('typo', /teh/g, becomes('safe', 'the')),
    double: rule('double', /!!/g, becomes('safe', '!')),
    shouting: rule('shouting', /LOUD/g, becomes('unsafe', 'loud')),
    stubborn: rule('stubborn', /STUCK/g, becomes('safe', 'STUCK')),
    growing: rule('growing', /GROW/g, becomes('safe', 'GROW+')),
    crash: rule('crash', /CRASH/g, () => JSON.parse('{')),
    missing: rule('missing', /see (\S+)/g, ([, name], _, { files, file }) => {
      const path = join(dirname(file.path), name);
      return files.read(path) ? undefined : [{ title: TEXT, safety: 'unsafe', changes: [{ path, create: 'teh\n' }] }];
    }),
  },
  features: async () => [],
  operations: async () => [],
};

export const todoRegistry = new Registry([todo]);

export async function checkTodos(fixture: Fixture) {
  const memory = memoryWorkspace(fixture);
  const files = memory.files();
  const run = await new CheckRun(todoRegistry, files, [MEMORY_ROOT]).run();
  return {
    ...memory,
    files,
    run,
    read: (name: string) => memory.content.get(memory.path(name))?.toString(),
    /** Each as `RULE FILE:LINE`. */
    findings: () =>
      run
        .diagnostics()
        .map(({ rule, path, range }) => `${rule} ${relative(MEMORY_ROOT, path)}:${range.start.line + 1}`),
  };
}
