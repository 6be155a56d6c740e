/** Reads the errors in what NeuroBook's compiler prints, and in the messages of its manifest. */
import { stripVTControlCharacters } from 'node:util';
import { canonical, isInside } from '../../core/paths';

export interface HostError {
  readonly path: string;
  /** From 1. */
  readonly line: number | null;
  readonly message: string;
}

/** As TypeScript prints it. The path is relative to the program's folder. */
const TYPE_ERROR = /^(.+?):(\d+):\d+ - error (TS\d+: .*(?:\n {2}.*\S.*)*)/gm;
/** A heading for each profile that failed, then its messages. The path is relative to the root. */
const FAILED_PROFILE = /^- [^:\n]*: (.+) -> compile_failed\n {2}\[\w+\] ((?:.*\n?)*?)(?=^- .* -> |(?![^]))/gm;
/** An import that the host does not allow ends the whole run. The specifiers follow as a list. */
const REFUSED_IMPORT = /^Profile SDK 违规：(.+?) 依赖了.*(?:\n- .*)*/gm;
/** As esbuild words it inside a message, below a line that only counts the errors. */
const BUILD_ERROR = /^(.+?):(\d+):\d+: ERROR: (.*)/gm;

/** Without colour codes and carriage returns. */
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
