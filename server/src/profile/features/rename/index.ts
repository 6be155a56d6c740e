/** References and Rename, on a field or on the key. Any other name is left to TypeScript. */
import type { Cursor, Reference } from '../../../core/features';
import type { Files } from '../../../core/files/files';
import type { Renaming } from '../../../core/files/renaming';
import { ts } from '../../../core/runtime/libraries';
import type { Position, Span } from '../../../core/text/textFile';
import { profileAt } from '../../model/profile';
import { sourceOf } from '../../model/syntax/source';
import { siteAt, type Site } from '../cursor';
import { allMentionsOf, fieldMentionedBy, placeKeyOf, sharersOf } from '../fields';
import { renameField } from './field';
import { renameProfile } from './profile';

function isOnKey({ profile, node }: Site): boolean {
  return profile.key !== undefined && profile.manifest('key')?.value.node === node;
}

/** The position inside the string of a profile's key, where the editor's Rename renames the profile. */
export function keyPlaceOf(files: Files, path: string): (Position & { readonly path: string }) | undefined {
  const profile = profileAt(files, path);
  const node = profile?.manifest('key')?.value.node;
  if (!node || profile.key === undefined) return undefined;
  const { file } = sourceOf(node);
  return { path: file.path, ...file.positionAt(profile.span(node).start + 1) };
}

export function references(cursor: Cursor): Reference[] {
  const site = siteAt(cursor, cursor.offset);
  const target = site && fieldMentionedBy(site.profile, site.node);
  if (!target) return [];
  const declaration = target.field.property && placeKeyOf(target.field.property.key);
  const mentions = allMentionsOf(sharersOf(cursor.files, target));
  return mentions.map((node) => ({ ...site.profile.at(node), isDeclaration: placeKeyOf(node) === declaration }));
}

export function renameSpan(cursor: Cursor): Span | undefined {
  const site = siteAt(cursor, cursor.offset);
  if (!site || (!isOnKey(site) && !fieldMentionedBy(site.profile, site.node))) return undefined;
  const { start, end } = site.profile.span(site.node);
  return ts.isStringLiteralLike(site.node) ? { start: start + 1, end: end - 1 } : { start, end };
}

export function rename(cursor: Cursor, newName: string): Renaming | undefined {
  const site = siteAt(cursor, cursor.offset);
  if (!site) return undefined;
  if (isOnKey(site)) return renameProfile(cursor.files, site.profile, newName.trim());
  const target = fieldMentionedBy(site.profile, site.node);
  return target && renameField(cursor.files, target, newName.trim());
}
