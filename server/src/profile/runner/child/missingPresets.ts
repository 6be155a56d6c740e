/** The notes of the running render on presets that the settings name but that do not exist. */
import { t } from '../../../core/language';
import type { Note, RenderJob } from '../childMessages';
import { callPlaceholder } from './placeholders';

let current: { readonly settings: RenderJob['settings']; readonly notes: Note[] } | undefined;

/** Starts collecting notes for a render. The list that it returns fills as the render goes on. */
export function collectPresetNotes(settings: RenderJob['settings']): readonly Note[] {
  current = { settings, notes: [] };
  return current.notes;
}

export function missingPreset(name: string, spellings: readonly string[]): string {
  const setting = Object.entries(current?.settings ?? {}).find(([, value]) => spellings.some((each) => each === value));
  if (!current || !setting) return callPlaceholder(name);
  const key = setting[0];
  const preset = String(setting[1]);
  const text = t(
    `The preset ${preset} does not exist, so NeuroBook cannot render this prompt. Choose another in the setting ${key}.`,
    `预设 ${preset} 不存在，NeuroBook 无法渲染此提示词。请在设置项 ${key} 中另选一个。`,
  );
  current.notes.push({ code: 'preset-missing', text });
  return `[preset-missing: ${preset}]`;
}
