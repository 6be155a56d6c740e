/** What the helpers for writing styles and for writing references have in common. */
import { host, type FrontMatter, type PresetFolder } from './host';
import type { ProfileHomeFacade } from './types/home';

export interface PresetRequest {
  /** A key in the home, such as `styles/calm.md`, or a preset's own key. */
  readonly preset?: string;
  readonly home?: ProfileHomeFacade;
}

export interface Preset {
  readonly key: string;
  readonly label: string;
  /** The preset's file, relative to the application's folder. */
  readonly sourceFile: string;
  /** The text after the front matter. */
  readonly content: string;
}

export function homeKeyOf(folder: PresetFolder, key: string): string {
  return `${folder}/${key}.md`;
}

export function legacyKeyOf(folder: PresetFolder, key: string): string {
  return (key.startsWith(`${folder}/`) ? key.slice(folder.length + 1) : key).replace(/\.md$/, '');
}

export function normalizeKey(folder: PresetFolder, key: string): string {
  return key.includes('/') ? key : homeKeyOf(folder, key);
}

/** Loads the presets. `blanks` fills what their front matter leaves out, so an unfinished one breaks no preview. */
export function loadPresets<Fields extends object>(
  folder: PresetFolder,
  blanks: Fields,
  folders?: readonly string[],
): (Preset & Fields)[] {
  return host()
    .presets(folder, folders)
    .map(
      ({ fields, body, file }) =>
        ({ ...blanks, label: '', ...fields, sourceFile: file, content: body }) as Preset & Fields,
    );
}

async function findPreset(
  folder: PresetFolder,
  key: string,
  home?: ProfileHomeFacade,
): Promise<FrontMatter | undefined> {
  if (home) return (await home.exists(key)) ? host().frontMatter(await home.readText(key)) : undefined;
  return host()
    .presets(folder)
    .find(({ fields }) => homeKeyOf(folder, String(fields.key)) === key);
}

/** The preset's body between two tags, or a text that stands for it when there is no such preset. */
export async function buildPreset(
  folder: PresetFolder,
  name: string,
  { defaultPreset, preset, home }: PresetRequest & { readonly defaultPreset: string },
  tags: (fields: FrontMatter['fields'], homeKey: string) => readonly [open: string, close: string],
): Promise<string> {
  const homeKey = normalizeKey(folder, preset ?? defaultPreset);
  const found = await findPreset(folder, homeKey, home);
  if (!found) {
    // NeuroBook ships the default preset, so away from an installation it gets a placeholder and no note.
    const isShipped = homeKey === defaultPreset && host().presets(folder).length === 0;
    return isShipped ? host().placeholder(name) : host().missingPreset(name, [homeKey, legacyKeyOf(folder, homeKey)]);
  }
  const [open, close] = tags(found.fields, homeKey);
  return [open, found.body.trim() || '空', close].join('\n');
}
