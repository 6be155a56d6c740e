/** The rules of `language` that go beyond its schema. DevCodex checks each layer separately. */
import { propertyAt, type JsonNode, type JsonProperty } from '../../../core/json/document';

export interface LanguageFault {
  readonly kind: 'locale-malformed' | 'locale-needed' | 'locale-unwanted' | 'inherit-in-base';
  readonly property: JsonProperty;
}

/** Matches a language tag such as `zh-CN`. DevCodex also accepts `_` for `-`. */
const LANGUAGE_TAG = /^[a-z]{2,3}(?:[-_][a-z0-9]{2,8})*$/i;

/** The fault in a layer's `language`, if any. A wrong type or an unlisted mode is left to the schema check. */
export function languageFaultOf(language: JsonNode | undefined, isBase: boolean): LanguageFault | undefined {
  const mode = propertyAt(language, 'mode');
  const locale = propertyAt(language, 'locale');
  const modeName: unknown = mode?.value.value;
  const tag: unknown = locale?.value.type === 'null' || !locale ? '' : locale.value.value;
  if (mode && modeName === 'inherit' && isBase) return { kind: 'inherit-in-base', property: mode };
  if (mode && modeName === 'fixed' && tag === '') return { kind: 'locale-needed', property: mode };
  if (!locale || typeof tag !== 'string' || tag === '') return undefined;
  if (!LANGUAGE_TAG.test(tag.trim())) return { kind: 'locale-malformed', property: locale };
  const takesNone = !mode || modeName === 'auto' || modeName === 'inherit';
  return takesNone ? { kind: 'locale-unwanted', property: locale } : undefined;
}
