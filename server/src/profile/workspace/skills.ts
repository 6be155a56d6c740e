/** A skill is a folder with a `SKILL.md`, in `agent/skills/` beside either profile root. */
import { query, type Files } from '../../core/files/files';
import { child, compareStrings, dirname } from '../../core/paths';
import type { Installation } from './roots';

export interface Skill {
  /** The folder's name. */
  readonly key: string;
  readonly source: 'user' | 'system';
  readonly folder: string;
  /** Its `SKILL.md` or `skill.md`. */
  readonly path: string;
}

const SKILL_FILES = ['SKILL.md', 'skill.md'];

export function skillsFolderBeside(root: string): string {
  return child(dirname(root), 'skills');
}

const skillsBeside = query((files, root): Omit<Skill, 'source'>[] =>
  files.list(skillsFolderBeside(root)).flatMap(({ name: key }) => {
    const folder = child(skillsFolderBeside(root), key);
    const file = files.list(folder).find(({ name, kind }) => kind === 'file' && SKILL_FILES.includes(name));
    return file ? [{ key, folder, path: child(folder, file.name) }] : [];
  }),
);

/** The skills of an installation, sorted by key. A user's skill replaces the system's. */
export function skillsOf(files: Files, { systemRoot, userRoot }: Installation): Skill[] {
  const byKey = new Map<string, Skill>();
  for (const skill of skillsBeside(files, systemRoot)) byKey.set(skill.key, { ...skill, source: 'system' });
  for (const skill of skillsBeside(files, userRoot)) byKey.set(skill.key, { ...skill, source: 'user' });
  return [...byKey.values()].sort((a, b) => compareStrings(a.key, b.key));
}
