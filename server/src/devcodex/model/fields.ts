/**
 * DevCodex's releases store different fields, so any may be absent. A value of another type counts as absent too, and
 * `undefined` always means "not recorded": a test that needs it is skipped.
 */
import { isRecord } from '../../core/values';

export type Fields = Readonly<Record<string, unknown>>;

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string | undefined): Fields | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function valueAt(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((outer, key) => (isRecord(outer) ? outer[key] : undefined), value);
}

export function stringAt(value: unknown, ...keys: string[]): string | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: unknown, ...keys: string[]): number | undefined {
  const found = valueAt(value, ...keys);
  return typeof found === 'number' ? found : undefined;
}

export function objectsAt(value: unknown, ...keys: string[]): Fields[] | undefined {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found.filter(isRecord) : undefined;
}

export function stringsAt(value: unknown, ...keys: string[]): string[] | undefined {
  const found = valueAt(value, ...keys);
  return Array.isArray(found) ? found.filter((item) => typeof item === 'string') : undefined;
}

/** A recorded time, in milliseconds since 1970. */
export function timeAt(value: unknown, ...keys: string[]): number | undefined {
  const time = Date.parse(stringAt(value, ...keys) ?? '');
  return Number.isNaN(time) ? undefined : time;
}

/** Orders by `time`, with an unknown one last. */
export function newestFirst(
  a: { readonly time: number | undefined },
  b: { readonly time: number | undefined },
): number {
  return (b.time ?? 0) - (a.time ?? 0);
}
