import {
  buildPreset,
  homeKeyOf,
  legacyKeyOf,
  loadPresets,
  normalizeKey,
  type Preset,
  type PresetRequest,
} from '../writingPresets';

export type WritingStylePreset = string;

export interface WritingStyleDefinition extends Preset {
  readonly sourcePreset: string;
  readonly identifier: string;
  readonly name: string;
  readonly enabled: boolean | null;
  readonly role: string | null;
}

export const DEFAULT_WRITING_STYLE_PRESET: string =
  'styles/reborn-villain-loli-magic-girl.first-three-chapters.style.md';

/** `calm` gives `styles/calm.md`. */
export const legacyStyleKeyToHomeKey = (key: string): string => homeKeyOf('styles', key);
/** `styles/calm.md` gives `calm`. */
export const homeStyleKeyToLegacyKey = (key: string): string => legacyKeyOf('styles', key);
/** Takes either kind of key, and gives the one in the home. */
export const normalizeStyleHomeKey = (key: string): string => normalizeKey('styles', key);

/** The writer's styles, sorted by key. */
export function loadWritingStylePresets(folders?: readonly string[]): Promise<WritingStyleDefinition[]> {
  const blanks = { sourcePreset: '', identifier: '', name: '', enabled: null, role: null };
  return Promise.resolve(loadPresets('styles', blanks, folders));
}

function attribute(value: unknown): string {
  return String(value)
    .replaceAll('&', '&amp;')
    .replaceAll('"', '&quot;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}

/** A style as prompt text, in `<writing_style>` tags. It is read from `home` if that is given. */
export function buildWritingStyle({ preset, home }: PresetRequest = {}): Promise<string> {
  const request = { defaultPreset: DEFAULT_WRITING_STYLE_PRESET, preset, home };
  return buildPreset('styles', 'buildWritingStyle', request, ({ label, key, sourcePreset }, homeKey) => [
    `<writing_style preset="${attribute(label ?? homeKey)}" key="${attribute(key ?? homeKey)}" source="${attribute(sourcePreset ?? 'profile-home')}">`,
    '</writing_style>',
  ]);
}
