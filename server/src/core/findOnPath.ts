import * as fs from 'node:fs';
import * as nodePath from 'node:path';

function isExecutable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.X_OK);
    return fs.statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * Finds an installed program, never one in the workspace. Given a bare name, Windows looks in the current folder first,
 * and a relative PATH entry does so anywhere. npm also puts `node_modules/.bin` on PATH while it runs.
 */
export function findOnPath(fileName: string, env = process.env): string | undefined {
  return (env.PATH ?? '')
    .split(nodePath.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, '$1'))
    .filter((folder) => nodePath.isAbsolute(folder) && !folder.includes('node_modules'))
    .map((folder) => nodePath.join(folder, fileName))
    .find(isExecutable);
}
