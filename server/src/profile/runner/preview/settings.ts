/** `ctx.settings`: the form's defaults, the stored values, then what the user gave. */
import { listOf, t, type Text } from '../../../core/language';
import { isRecord } from '../../../core/values';
import { WITH_OPTIONS } from '../../upstream/form';
import type { ProfileFormField, ProfileSchemas } from '../api';
import { RunFailure } from '../failure';
import type { Note } from '../childMessages';
import { inputFault } from './inputFault';
import { invalidInput } from './inputs';

type Values = Readonly<Record<string, unknown>>;

/** The first setting that is not among its field's options. As on the host, an empty value or list always fits. */
function optionFault(fields: readonly ProfileFormField[], values: Values): Text | undefined {
  const field = fields.find(({ path, component, options = [] }) => {
    const chosen = [values[path] ?? ''].flat().filter((value) => value !== '');
    return (
      WITH_OPTIONS.includes(component) &&
      options.length > 0 &&
      chosen.some((value) => !options.some((option) => option.value === value))
    );
  });
  return field && t(`settings.${field.path} is none of its options`, `settings.${field.path} 不在可选项中`);
}

function checkKeys(given: unknown, schemas: ProfileSchemas): asserts given is Values {
  if (!isRecord(given)) throw invalidInput(t('settings must be an object', 'settings 应为对象'), schemas);
  const keys = Object.keys(schemas.settings?.defaults ?? {});
  const stray = Object.keys(given).find((key) => !keys.includes(key));
  if (stray === undefined) return;
  const { en, zh } = listOf(keys);
  const clause = schemas.settings
    ? t(
        `settings.${stray} is no key of the form's defaults (${en})`,
        `settings.${stray} 不是表单 defaults 中的键（${zh}）`,
      )
    : t(
        `settings.${stray} was given, but the profile has no settingsForm`,
        `提供了 settings.${stray}，但该 Profile 没有 settingsForm`,
      );
  throw invalidInput(clause, schemas);
}

/** Merges and checks the settings of the profile at `path`. `stored` has the global values, then the project's. */
export function settingsOf(
  path: string,
  schemas: ProfileSchemas,
  stored: readonly unknown[],
  given: unknown = {},
): { values: Values; notes: Note[] } {
  checkKeys(given, schemas);
  if (!schemas.settings) return { values: {}, notes: [] };
  const { schema, defaults, fields } = schemas.settings;
  const saved = stored
    .filter(isRecord)
    .flatMap(Object.entries)
    .filter(([key]) => Object.hasOwn(defaults, key));
  const merged: Values = { ...defaults, ...Object.fromEntries(saved) };
  const savedFault =
    saved.length > 0 ? (inputFault(schema, merged, 'settings')?.text ?? optionFault(fields, merged)) : undefined;
  const values = { ...(savedFault ? defaults : merged), ...given };
  const fault = inputFault(schema, values, 'settings');
  if (fault?.key !== undefined && Object.hasOwn(given, fault.key)) throw invalidInput(fault.text, schemas);
  if (fault) {
    const text = t(
      `The form's defaults break its schema: ${fault.text.en}.`,
      `表单的 defaults 不符合其 schema：${fault.text.zh}。`,
    );
    throw new RunFailure('render-failed', text, { path, line: null });
  }
  if (!savedFault) return { values, notes: [] };
  const text = t(
    `The stored settings are not valid (${savedFault.en}), so NeuroBook uses the defaults alone.`,
    `已保存的设置无效（${savedFault.zh}），因此 NeuroBook 只使用默认值。`,
  );
  return { values, notes: [{ code: 'settings-fallback', text }] };
}
