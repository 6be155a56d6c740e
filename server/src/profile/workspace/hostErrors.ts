/** Reads the errors in what NeuroBook's compiler prints, and in the messages of its manifest. */
import { stripVTControlCharacters } from 'node:util';
import { canonical, isInside } from '../../core/paths';

export interface HostError {
  readonly path: string;
  /** The line, from 1. */
  readonly line: number | null;
  readonly message: string;
}

/** Matches a type error as TypeScript prints it. The path is relative to the program's folder. */
const TYPE_ERROR = /^(.+?):(\d+):\d+ - error (TS\d+: .*(?:\n {2}.*\S.*)*)/gm;
/** Matches the heading of a profile that failed, and its messages. The path is relative to the root. */
const FAILED_PROFILE = /^- [^:\n]*: (.+) -> compile_failed\n {2}\[\w+\] ((?:.*\n?)*?)(?=^- .* -> |(?![^]))/gm;
/** Matches the report of an import that the host refuses, which ends its whole run. The specifiers follow it. */
const REFUSED_IMPORT = /^Profile SDK 违规：(.+?) 依赖了.*(?:\n- .*)*/gm;
/** Matches an error as esbuild words it inside a message, below a line that only counts the errors. */
const BUILD_ERROR = /^(.+?):(\d+):\d+: ERROR: (.*)/gm;

/** Removes colour codes and carriage returns from the host's output. */
export function plainOutput(output: string): string {
  return stripVTControlCharacters(output).replaceAll('\r\n', '\n');
}

/** A message of the host on one line, without the line that only counts the errors. */
export function hostMessageLine(message: string): string {
  return plainOutput(message)
    .replace(/^Build failed with \d+ errors?:\n/, '')
    .trim()
    .replace(/\s*\n\s*/g, ' ');
}

export function hostErrorsIn(output: string, app: string, root: string): HostError[] {
  const located = (text: string, pattern: RegExp, folder: string): HostError[] =>
    [...text.matchAll(pattern)].map(([, file = '', line, message = '']) => ({
      path: canonical(file, folder),
      line: Number(line),
      message: hostMessageLine(message),
    }));
  const inFile = (file: string, message: string): HostError => ({
    path: canonical(file, root),
    line: null,
    message: hostMessageLine(message),
  });
  return [
    ...located(output, TYPE_ERROR, app),
    ...[...output.matchAll(FAILED_PROFILE)].flatMap(([, file = '', message = '']) => {
      const inRoot = located(message, BUILD_ERROR, root).filter(({ path }) => isInside(path, root));
      return inRoot.length > 0 ? inRoot : [inFile(file, message)];
    }),
    ...[...output.matchAll(REFUSED_IMPORT)].map(([message, file = '']) => inFile(file, message)),
  ];
}
