import {
  buildPreset,
  homeKeyOf,
  legacyKeyOf,
  loadPresets,
  normalizeKey,
  type Preset,
  type PresetRequest,
} from '../writingPresets';

export type WritingReferencePreset = string;

export interface WritingReferenceDefinition extends Preset {
  readonly sourceTitle: string;
  readonly sourceChapters: string;
  readonly generatedFrom: string;
}

export const DEFAULT_WRITING_REFERENCE_PRESET: string =
  'references/reborn-villain-loli-magic-girl.first-three-chapters.md';

/** `opening` gives `references/opening.md`. */
export const legacyReferenceKeyToHomeKey = (key: string): string => homeKeyOf('references', key);
/** `references/opening.md` gives `opening`. */
export const homeReferenceKeyToLegacyKey = (key: string): string => legacyKeyOf('references', key);
/** Takes either kind of key, and gives the one in the home. */
export const normalizeReferenceHomeKey = (key: string): string => normalizeKey('references', key);

/** The writer's sample texts, sorted by key. */
export function loadWritingReferencePresets(folders?: readonly string[]): Promise<WritingReferenceDefinition[]> {
  return Promise.resolve(
    loadPresets('references', { sourceTitle: '', sourceChapters: '', generatedFrom: '' }, folders),
  );
}

/** A sample text as prompt text, in `<writing_reference>` tags. It is read from `home` if that is given. */
export function buildWritingReference({ preset, home }: PresetRequest = {}): Promise<string> {
  const request = { defaultPreset: DEFAULT_WRITING_REFERENCE_PRESET, preset, home };
  return buildPreset('references', 'buildWritingReference', request, () => [
    '<writing_reference>',
    '</writing_reference>',
  ]);
}
