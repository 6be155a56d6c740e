import type * as TS from 'typescript';

/** The plugin is loaded for every project, and must change nothing in a file that has nothing to do with NeuroBook. */
export function isNeuroBookFile({ fileName, text }: TS.SourceFile): boolean {
  return fileName.includes('/.nbook/agent/profiles/') || /(?:\bfrom ?["']|@jsxImportSource )nbook\//.test(text);
}

/** A profile, or a helper in a profile root. Our language server serves these too. */
export function isServedFile(file: TS.SourceFile): boolean {
  return /\/\.nbook\/agent\/profiles\/|\.profile\.\w+$/.test(file.fileName) && isNeuroBookFile(file);
}
