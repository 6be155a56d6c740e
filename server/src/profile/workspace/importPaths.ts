/** What the `path` and `heading` of an `<Import>` lead to. */
import { headingOf } from '../../core/markdown/blocks';
import { join } from '../../core/paths';
import type { Span, TextFile } from '../../core/text/textFile';
import type { Installation } from './roots';

const GUIDE = 'AGENTS.md';
const WORKSPACE = 'workspace/';
/** The folders that come with the program, so that a file which is missing from one is a mistake. */
const PROGRAM_FOLDERS = ['reference/', 'docs/', 'assets/workspace/.nbook/agent/skills/'];

/** Every valid path is the first of these, or begins with one of the others. */
export const IMPORT_BASES = [GUIDE, ...PROGRAM_FOLDERS, WORKSPACE];

export interface ImportTarget {
  /** With forward slashes, and without `.` and empty segments. */
  readonly normalized: string;
  readonly path: string;
  /** The file or folder without which nothing can be said of this file: for `workspace/NAME/...`, that project. */
  readonly base: string;
  readonly comesWithProgram: boolean;
}

/** Undefined for a path that the host refuses. */
export function importTarget({ app, workspace }: Installation, written: string): ImportTarget | undefined {
  const slashed = written.trim().replaceAll('\\', '/');
  const segments = slashed.split('/').filter((segment) => segment !== '' && segment !== '.');
  if (slashed.startsWith('/') || segments.includes('..')) return undefined;
  const normalized = segments.join('/');
  if (normalized.startsWith(WORKSPACE)) {
    const base = join(workspace, segments.length > 2 ? (segments[1] ?? '') : '');
    return { normalized, path: join(workspace, normalized.slice(WORKSPACE.length)), base, comesWithProgram: false };
  }
  const base = normalized === GUIDE ? GUIDE : PROGRAM_FOLDERS.find((folder) => normalized.startsWith(folder));
  if (base === undefined) return undefined;
  return { normalized, path: join(app, normalized), base: join(app, base), comesWithProgram: base !== GUIDE };
}

export interface ImportHeading extends Span {
  readonly level: number;
  /** Runs of spaces are one space. */
  readonly title: string;
}

function squeezed(title: string): string {
  return title.trim().replace(/\s+/g, ' ');
}

/** As the host reads them: line by line, in fenced code too. Each span is the heading's line. */
export function headingsIn(file: TextFile): ImportHeading[] {
  return file.lines().flatMap(({ text, start, end }) => {
    const heading = headingOf(text);
    return heading?.title ? [{ level: heading.level, title: squeezed(heading.title), start, end }] : [];
  });
}

/** The first heading with this title, up to the next one of the same or a higher level. */
export function sectionOf(file: TextFile, title: string): Span | undefined {
  const [headings, wanted] = [headingsIn(file), squeezed(title)];
  const first = headings.find((heading) => heading.title === wanted);
  if (!first) return undefined;
  const next = headings.find(({ start, level }) => start > first.start && level <= first.level);
  return { start: first.start, end: next?.start ?? file.text.length };
}
