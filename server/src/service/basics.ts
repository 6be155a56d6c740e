/** Texts, errors and paths, which every door needs. Importing them does not load the engine. */
export { sha256 } from '../core/digest';
export { messageOf, Refusal, refusalJson, WrongCall } from '../core/errors';
export {
  alternatives,
  fill,
  languageOf,
  LANGUAGES,
  listOf,
  localeLanguage,
  localize,
  t,
  type Language,
  type Text,
} from '../core/language';
export { basename, canonical, child, dirname, isInside, relative, upwardsFrom } from '../core/paths';
export { distPath, VERSION } from '../core/runtime/distribution';
export { harmless, harmlessLine, withNamesOnOneLine } from '../core/text/harmless';
export { shortened, shortenedAtStart } from '../core/text/shorten';
export { isRecord } from '../core/values';
