/** Moving between the base and its overlays, and seeing in one what the other says. */
import { isDeepStrictEqual } from 'node:util';
import type { Cursor, Document, InlayHint, Location, Reference } from '../../core/features';
import { properties, spanOf, valueOf, type JsonNode } from '../../core/json/document';
import { t } from '../../core/language';
import { jsonFileAt } from '../model/config/configFile';
import type { Declarations, Origin } from '../model/config/declared';
import { showValue } from '../model/config/display';
import { inheritedConfig, maskedValueOf } from '../model/config/provenance';
import { keyAt, originIn, overridersOf } from './configKeys';
import { configOf, isBase } from './subject';

const MAX_HINT_LENGTH = 40;

function locationOf({ file, property }: Origin): Location {
  return { path: file.path, span: spanOf(property.key) };
}

export function baseKeyAt(cursor: Cursor): Location[] {
  const config = configOf(cursor);
  const key = keyAt(cursor.files, cursor.file.path, cursor.offset);
  const origin = config && key && originIn(config.files, config.target.base, config.name, key.path);
  return origin ? [locationOf(origin)] : [];
}

/** For a key of the base under the cursor: its location, and that of the same key in each overlay. */
export function overlayKeysAt(cursor: Cursor): Reference[] {
  const config = configOf(cursor);
  const key = keyAt(cursor.files, cursor.file.path, cursor.offset);
  const own =
    config && key && isBase(config.target) && originIn(config.files, config.target.own, config.name, key.path);
  if (!own) return [];
  return [{ ...locationOf(own), isDeclaration: true }, ...overridersOf(config, key.path).map(locationOf)];
}

function hintsIn(object: JsonNode | undefined, inherited: Declarations): InlayHint[] {
  return properties(object).flatMap(({ name, value }): InlayHint[] => {
    const base = inherited.get(name);
    if (!base) return [];
    if (base.members && value.type === 'object') return hintsIn(value, base.members);
    const shown = showValue(maskedValueOf(base), undefined, MAX_HINT_LENGTH);
    const isSame = isDeepStrictEqual(valueOf(value), valueOf(base.property.value));
    return [
      {
        offset: spanOf(value).end,
        label: isSame ? t('same as base', '与 base 相同') : t(`overrides ${shown}`, `覆盖 ${shown}`),
      },
    ];
  });
}

export function overrideHints(document: Document): InlayHint[] {
  const config = configOf(document);
  if (!config) return [];
  const { files, file, target, name } = config;
  return hintsIn(jsonFileAt(files, file.path)?.document.root, inheritedConfig(files, target, name));
}
