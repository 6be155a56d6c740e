import type * as TS from 'typescript';

/** Whether a file has to do with NeuroBook. The plugin is loaded for every project, and must change no other file. */
export function isNeuroBookFile({ fileName, text }: TS.SourceFile): boolean {
  return fileName.includes('/.nbook/agent/profiles/') || /(?:\bfrom ?["']|@jsxImportSource )nbook\//.test(text);
}

/** Whether our language server serves a file too: a profile, or a helper in a profile root. */
export function isServedFile(file: TS.SourceFile): boolean {
  return /\/\.nbook\/agent\/profiles\/|\.profile\.\w+$/.test(file.fileName) && isNeuroBookFile(file);
}
