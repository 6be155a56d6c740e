/** The lenses and code actions that lead from a profile's file to our commands. */
import type { CodeLens, Cursor, Document } from '../../core/features';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { child } from '../../core/paths';
import type { EditorCommand } from '../../core/rules/rule';
import type { DevcodexBaseItem } from '../api';
import { knownProjects } from '../model/layout/projects';
import { projectTarget, type Target } from '../model/layout/target';
import { isConfigName, isMarkdownName } from '../upstream/names';
import { keyAt } from './configKeys';
import { isBase, ownFileOf, referenceTo } from './subject';

/** The projects that read a file of the base: all of them for a configuration, else those without their own copy. */
export function usersOf(files: Files, home: string, name: string): Target[] {
  return knownProjects(files, home)
    .map((project) => projectTarget(home, project))
    .filter(({ own, base }) => base && (isConfigName(name) || files.kind(child(own.folder, name)) === undefined));
}

export function profileLenses(document: Document): CodeLens[] {
  const own = ownFileOf(document);
  if (!own) return [];
  const { files, file, target, name } = own;
  const { home, base } = target;
  const lenses: EditorCommand[] = [];
  if (isConfigName(name)) {
    lenses.push({
      title: t('Show effective config', '显示生效配置'),
      command: 'agentContracts.devcodex.showEffectiveConfig',
      arguments: [referenceTo(target)],
    });
  }
  const shadowed = base && child(base.folder, name);
  if (shadowed !== undefined && files.kind(shadowed) === 'file') {
    lenses.push({
      title: t('Compare with base', '与 base 比较'),
      command: 'agentContracts.devcodex.compareWithBase',
      arguments: [shadowed, file.path],
    });
  }
  if (isBase(target) && knownProjects(files, home).length > 0) {
    const count = usersOf(files, home, name).length;
    const title = t(`Used by ${count} ${count === 1 ? 'project' : 'projects'}`, `${count} 个项目在使用`);
    const item: DevcodexBaseItem = { home, file: name };
    lenses.push({ title, command: count === 0 ? '' : 'agentContracts.devcodex.showUsers', arguments: [item] });
  }
  return lenses.map((lens) => ({ ...lens, span: file.line(0) }));
}

/** The item of the base at the cursor: the Markdown file, or the configuration key. */
export function baseItemAt(cursor: Cursor): DevcodexBaseItem | undefined {
  const own = ownFileOf(cursor);
  if (!own || !isBase(own.target)) return undefined;
  const item = { home: own.target.home, file: own.name };
  if (isMarkdownName(own.name)) return item;
  const key = keyAt(cursor.files, cursor.file.path, cursor.offset)?.path;
  return key && { ...item, key };
}

/** Offers "Override in project". In Markdown that is on the first line only, or every line would have a light bulb. */
export function overrideActions(cursor: Cursor): EditorCommand[] {
  const item = baseItemAt(cursor);
  const isOffered =
    item && (item.key ?? cursor.offset <= cursor.file.line(0).end) && knownProjects(cursor.files, item.home).length > 0;
  return isOffered
    ? [
        {
          title: t('Override in project…', '在项目中覆盖…'),
          command: 'agentContracts.devcodex.overrideInProject',
          arguments: [item],
        },
      ]
    : [];
}
