/** What the client's commands ask. */
import type { WorkspaceView } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { basename, canonical, child, dirname, isInside, relative } from '../../core/paths';
import type { Position } from '../../core/text/textFile';
import type {
  DevcodexBaseItem,
  DevcodexChoice,
  DevcodexChoices,
  DevcodexInherited,
  DevcodexLayeredFile,
  DevcodexProject,
} from '../api';
import { declaredConfig } from '../model/config/declared';
import { showPath, showValue } from '../model/config/display';
import { effectiveConfig, leavesOf } from '../model/config/effective';
import { resolvedFiles } from '../model/documents/resolved';
import { choicesAt, projectHolding } from '../model/layout/determine';
import { workspaceRootOf } from '../model/layout/marker';
import { addressOf, isProfileFileName, targetAt } from '../model/layout/places';
import { projectRootOf, targetLabel, type Target } from '../model/layout/target';
import { CONFIG } from '../upstream/names';
import { baseItemAt, usersOf } from './lenses';
import { isBase, referenceTo, targetOf } from './subject';

function choiceOf(files: Files, target: Target): DevcodexChoice {
  const place = relative(dirname(files.workingFolder(target.home)), projectRootOf(files, target) ?? target.home);
  const description = isBase(target) ? t(`the base of ${place}`, `${place} 的 base`) : place;
  return { ...referenceTo(target), label: targetLabel(target), hasBase: target.base !== undefined, description };
}

/** A file's target: workspace scope if it is in the base or there are no projects, else its project. */
function targetHolding(files: Files, path: string): Target | undefined {
  const choices = choicesAt(files, dirname(path));
  const { projects, scope } = choices;
  const isScope = scope && (projects.length === 0 || isInside(path, scope.activeRoot));
  return isScope ? scope : projectHolding(files, choices, path);
}

export function projects(
  { files, folders, paths }: WorkspaceView,
  { path }: { readonly path?: string },
): DevcodexChoices {
  const homes = paths.flatMap((each) => addressOf(dirname(each))?.home ?? []);
  const roots = new Set([...folders, ...new Set(homes)].map((folder) => workspaceRootOf(files, folder) ?? folder));
  const targets = [...roots]
    .map((root) => choicesAt(files, root))
    .flatMap(({ projects, scope }) => [...projects, ...(scope ? [scope] : [])]);
  const active = path === undefined ? undefined : targetHolding(files, canonical(path));
  const distinct = new Map(targets.map((target) => [target.activeRoot, target]));
  return {
    active: active && choiceOf(files, active),
    all: [...distinct.values()].map((target) => choiceOf(files, target)),
  };
}

/** The projects' files that the base has too. If `path` is either side of some of these pairs, only those pairs. */
export function layeredFiles(
  { files, paths }: WorkspaceView,
  { path }: { readonly path?: string },
): DevcodexLayeredFile[] {
  const all = paths.flatMap((own) => {
    const name = basename(own);
    const target = isProfileFileName(name) ? targetAt(files, dirname(own)) : undefined;
    const base = target?.base && child(target.base.folder, name);
    return target && base && files.kind(base) === 'file' ? [{ project: target.name, name, base, own }] : [];
  });
  const active = path === undefined ? undefined : canonical(path);
  const ofActive = all.filter(({ base, own }) => base === active || own === active);
  return ofActive.length > 0 ? ofActive : all;
}

export function users({ files }: WorkspaceView, { home, file }: DevcodexBaseItem): DevcodexChoice[] {
  return usersOf(files, canonical(home), file).map((target) => choiceOf(files, target));
}

export function baseItem(
  { files }: WorkspaceView,
  { path, position }: { readonly path: string; readonly position: Position },
): DevcodexBaseItem | undefined {
  const file = files.read(canonical(path));
  return file && baseItemAt({ files, file, offset: file.offsetAt(position) });
}

/** What a project takes from the base: values of `config.json`, then Markdown files. */
export function inherited({ files }: WorkspaceView, project: DevcodexProject): DevcodexInherited[] {
  const target = targetOf(files, project);
  const { home } = target;
  const keys = leavesOf(effectiveConfig(declaredConfig(files, target)))
    .filter(({ source }) => source === 'workspace')
    .map(({ path, value }) => ({
      home,
      file: CONFIG,
      key: path,
      label: showPath(path),
      description: showValue(value),
    }));
  const documents = [...resolvedFiles(files, target).values()].filter(({ layer }) => layer.source === 'workspace');
  return [...keys, ...documents.map(({ name }) => ({ home, file: name, label: name, description: '' }))];
}
