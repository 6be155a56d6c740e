/** A project's folders: from the settings, else from what the Dev context declares, else the defaults. */
import type { Files } from '../../core/files/files';
import { codeSpans } from '../../core/markdown/inline';
import { canonical, child } from '../../core/paths';
import type { CsfBox } from '../api';
import { repositoryOf } from '../../core/repository';
import { contextOf, type Root } from './root';
import { DEFAULTS, settingsOf } from './settings';
import type { ContextFile } from './syntax/contextFile';

/** Every path is absolute. */
export interface Folders {
  readonly project: string;
  readonly code: readonly string[];
  readonly docs: readonly string[];
  readonly raw: readonly string[];
  /** The folders of `code` and `raw` that the Dev context names. */
  readonly declared: readonly string[];
  readonly logs: Readonly<Record<CsfBox, string>>;
}

/** The paths in code spans on lines that hold the tag and the word, but no template blank such as `<path>/`. */
function declared(context: ContextFile | undefined, tag: string, word = ''): string[] {
  return (context?.lines ?? [])
    .filter(({ inert, plain }) => !inert && plain.includes(tag) && plain.includes(word))
    .flatMap((line) => codeSpans(line).map(({ text }) => text.trim().replaceAll('\\', '/')))
    .filter((text) => text !== '' && !/[<{*]/.test(text));
}

export function projectFolderOf(files: Files, { folder }: Root): string {
  return settingsOf(files, folder).folder ?? repositoryOf(files, folder) ?? files.workingFolder(folder);
}

/** A root's folders. Where the settings are silent, `code` and `raw` come from the given version of the Dev context. */
export function foldersDeclaredBy(devContext: ContextFile | undefined, files: Files, root: Root): Folders {
  const { values } = settingsOf(files, root.folder);
  const project = projectFolderOf(files, root);
  // A leading slash means the project folder, as in `.gitignore`.
  const resolve = (path: string): string => canonical(path.replaceAll('\\', '/').replace(/^\/+/, ''), project);
  const declaredCode = declared(devContext, '[读写]', '代码目录');
  const code = (values.codeDirs ?? (declaredCode.length > 0 ? declaredCode : DEFAULTS.codeDirs)).map(resolve);
  const declaredRaw = declared(devContext, '[禁止]').filter((path) => path.endsWith('/'));
  const logs = {
    cos: values.sessionsDir === undefined ? child(root.folder, 'sessions') : resolve(values.sessionsDir),
    dev: values.devLogDir === undefined ? child(code[0] ?? resolve('dev'), 'log') : resolve(values.devLogDir),
  };
  return {
    project,
    code,
    docs: (values.docDirs ?? DEFAULTS.docDirs).map(resolve),
    raw: (values.rawDirs ?? declaredRaw).map(resolve),
    declared: [...(values.codeDirs ? [] : declaredCode), ...(values.rawDirs ? [] : declaredRaw)].map(resolve),
    logs,
  };
}

export function foldersOf(files: Files, root: Root): Folders {
  return foldersDeclaredBy(contextOf(files, root, 'dev'), files, root);
}
