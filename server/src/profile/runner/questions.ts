/** Answers what a running profile asks about its installation. */
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { canonical, child, join, relative } from '../../core/paths';
import type { TextFile } from '../../core/text/textFile';
import { isNonBlank } from '../../core/values';
import { ProfileError, type PresetFolder } from '../sdk/host';
import type { ProfileSkill } from '../sdk/types/context';
import { profilesInEffect } from '../workspace/catalog';
import { policyVouching, vouches } from '../workspace/host';
import { importTarget, sectionOf } from '../workspace/importPaths';
import { DATA_FOLDER, type Installation } from '../workspace/roots';
import { skillsOf } from '../workspace/skills';
import { frontMatterOf, yamlFields } from './frontMatter';
import type { Imported, Questions } from './childMessages';

/** Reads a file, or gives undefined if it is missing. An unreadable file throws, so as not to pass for missing. */
function readOrThrow(files: Files, path: string, shownAs: string): TextFile | undefined {
  const reason = files.failure(path)?.reason;
  if (!reason) return files.read(path);
  throw new ProfileError(t(`${shownAs} cannot be read: ${reason.en}.`, `无法读取 ${shownAs}：${reason.zh}。`));
}

function imported(files: Files, installation: Installation, written: string, heading?: string): Imported {
  const target = importTarget(files, installation, written);
  if (!target) throw new Error(`Import path ${written} was not validated.`);
  const path = target.normalized;
  const file = readOrThrow(files, target.path, path);
  if (!file) return { path, missing: files.kind(target.base) ? 'file' : 'base' };
  if (!heading) return { path, text: file.text };
  const section = sectionOf(file, heading);
  return section ? { path, text: file.slice(section).trim() } : { path, missing: 'heading' };
}

function markdownIn(files: Files, folder: string): [name: string, path: string][] {
  return files
    .list(folder)
    .flatMap(({ name, kind }) => (kind === 'file' && name.endsWith('.md') ? [[name, child(folder, name)]] : []));
}

function presetFolders(files: Files, { workspace, systemRoot, userRoot }: Installation, kind: PresetFolder): string[] {
  const inHome = join(workspace, DATA_FOLDER, 'agents/writer', kind);
  if (markdownIn(files, inHome).length > 0) return [inHome];
  return [systemRoot, userRoot].map((root) => join(root, 'builtin/writer.home', kind));
}

let collator: Intl.Collator | undefined;

function presets(files: Files, { app }: Installation, folders: readonly string[]): ReturnType<Questions['presets']> {
  const byName = new Map(folders.flatMap((folder) => markdownIn(files, canonical(folder, app))));
  const found = [...byName].map(([name, path]) => {
    const file = relative(app, path);
    const { fields, body } = frontMatterOf(readOrThrow(files, path, file)?.text ?? '');
    return {
      fields: { ...fields, key: isNonBlank(fields.key) ? fields.key : name.slice(0, -'.md'.length) },
      body,
      file,
    };
  });
  // Presets are sorted as the host sorts them, with Chinese keys by their pronunciation.
  const { compare } = (collator ??= new Intl.Collator('zh-Hans-CN'));
  return found.sort((a, b) => compare(a.fields.key, b.fields.key));
}

function skills(files: Files, installation: Installation): ProfileSkill[] {
  return skillsOf(files, installation).map(({ key, source, folder, path }) => {
    const { fields } = frontMatterOf(files.read(path)?.text ?? '');
    const [name = key, description, whenToUse] = [fields.name, fields.description, fields.when_to_use].map((value) => {
      const text = Array.isArray(value) ? value.join('; ') : value;
      return isNonBlank(text) ? text.trim() : undefined;
    });
    return { key, name, description, whenToUse, source, rootPath: folder, skillPath: path };
  });
}

/** The answers to a child's questions. The files and folders that an answer came from are added to `read`. */
export function questionsAbout(files: Files, installation: Installation, read: Set<string>): Questions {
  const { app } = installation;
  return {
    vouches: (name) => vouches(files, app, name),
    vouchesForPolicy: policyVouching(files, app),
    frontMatter: frontMatterOf,
    presets(kind, folders = presetFolders(files, installation, kind)) {
      const found = presets(files, installation, folders);
      for (const path of [...folders, ...found.map(({ file }) => file)]) read.add(canonical(path, app));
      return found;
    },
    projectFields: (workspace, name) =>
      yamlFields(files.read(join(canonical(workspace, app), name, 'project.yaml'))?.text ?? ''),
    imported(path, heading) {
      const target = importTarget(files, installation, path);
      if (target) read.add(target.path);
      return imported(files, installation, path, heading);
    },
    skills: () => skills(files, installation),
    catalog: () =>
      profilesInEffect(files, installation).map(({ key, name, description, source, creationMode }) => ({
        key,
        name,
        description,
        source,
        loadStatus: 'loaded',
        creationMode,
      })),
  };
}
