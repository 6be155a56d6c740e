/** What the `path` and `heading` of an `<Import>` lead to. */
import type { Files } from '../../core/files/files';
import { join } from '../../core/paths';
import type { Span, TextFile } from '../../core/text/textFile';
import { MONOREPO_PACKAGE } from '../upstream/layouts';
import { IMPORT_FOLDERS, importSegments, SYSTEM_SKILLS } from '../upstream/paths';
import { DATA_FOLDER, type Installation } from './roots';

const WORKSPACE = 'workspace';

export interface ImportTarget {
  /** The path as written, with forward slashes and without `.` and empty segments. */
  readonly normalized: string;
  readonly path: string;
  /** What must exist before the file can be called missing: its top folder or, under `workspace/`, its project. */
  readonly base: string;
  /** Whether the base is a folder of the program, so that a file missing from it is a mistake. */
  readonly comesWithProgram: boolean;
}

/** The folders that may hold `reference/`, `docs/` or `AGENTS.md`, the likeliest first. */
function holdersOf(base: string, { app, workspace }: Installation): string[] {
  if (base === 'reference') return [app, join(app, 'assets'), join(workspace, DATA_FOLDER)];
  const isInMonorepo = app.endsWith(`/${MONOREPO_PACKAGE}`) && base !== SYSTEM_SKILLS;
  return isInMonorepo ? [app.slice(0, -MONOREPO_PACKAGE.length - 1), app] : [app];
}

/** Where the `path` of an `Import` leads. Undefined for a path that the host refuses. */
export function importTarget(files: Files, installation: Installation, written: string): ImportTarget | undefined {
  const segments = importSegments(written);
  if (!segments) return undefined;
  const normalized = segments.join('/');
  const [first, ...rest] = segments;
  if (first === WORKSPACE) {
    const { workspace } = installation;
    const base = join(workspace, ...rest.slice(0, -1).slice(0, 1));
    return { normalized, path: join(workspace, ...rest), base, comesWithProgram: false };
  }
  const folder = IMPORT_FOLDERS.find((each) => normalized.startsWith(`${each}/`));
  const base = folder ?? normalized;
  const holders = holdersOf(base, installation).filter((each) => files.kind(join(each, base)));
  const holder = holders.find((each) => files.kind(join(each, normalized))) ?? holders[0] ?? installation.app;
  return {
    normalized,
    path: join(holder, normalized),
    base: join(holder, base),
    comesWithProgram: folder !== undefined,
  };
}

export interface ImportHeading extends Span {
  readonly level: number;
  /** The heading's text, with each run of spaces as one space. */
  readonly title: string;
}

function squeezed(title: string): string {
  return title.trim().replace(/\s+/g, ' ');
}

/** A file's headings as the host reads them: never indented, in fenced code too, and without a closing `#`. */
export function headingsIn(file: TextFile): ImportHeading[] {
  return file.lines().flatMap(({ text, start, end }) => {
    const level = /^#{1,6}(?=\s)/.exec(text)?.[0].length;
    if (level === undefined) return [];
    const title = squeezed(text.slice(level))
      .replace(/(?<!#)#+$/, '')
      .trimEnd();
    return [{ level, title, start, end }];
  });
}

/** The span from the first heading with this title up to the next heading of the same or a higher level. */
export function sectionOf(file: TextFile, title: string): Span | undefined {
  const headings = headingsIn(file);
  const wanted = squeezed(title);
  const first = headings.find((heading) => heading.title === wanted);
  if (!first) return undefined;
  const next = headings.find(({ start, level }) => start > first.start && level <= first.level);
  return { start: first.start, end: next?.start ?? file.text.length };
}
