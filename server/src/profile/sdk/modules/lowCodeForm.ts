import type { TSchema } from '@sinclair/typebox';
import { t } from '../../../core/language';
import { ProfileError } from '../host';
import type { LowCodeFormDefinition, ResourcePresetDefinition } from '../types/form';

export type * from '../types/form';

/** Defines the form in which users set `ctx.settings`. */
export function defineLowCodeForm<Schema extends TSchema>(
  form: LowCodeFormDefinition<Schema>,
): LowCodeFormDefinition<Schema> {
  return form;
}

/** Defines where a `resource-preset` field finds its choices. */
export function defineResourcePreset(resource: ResourcePresetDefinition): ResourcePresetDefinition {
  return resource;
}

/** The Markdown files in one folder of the profile's home, as the choices of a `resource-preset` field. */
export function profileHomeResource(options: {
  directory: string;
  extension?: '.md';
  template?: string;
}): ResourcePresetDefinition {
  const { directory, extension = '.md', template } = options;
  return {
    contentType: 'markdown',
    template,
    async list({ home }) {
      return ((await home?.list(directory)) ?? [])
        .filter(({ kind, name }) => kind === 'file' && name.endsWith(extension))
        .map(({ path, name }) => ({
          key: path,
          label: name.slice(0, -extension.length),
          editable: true,
          deletable: true,
        }));
    },
    async read({ home }, key) {
      if (!home) throw new ProfileError(t(`${key} cannot be read without a home.`, `没有 home，无法读取 ${key}。`));
      return { key, contentType: 'markdown', content: await home.readText(key) };
    },
  };
}
