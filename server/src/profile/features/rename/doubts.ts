/** The places where renaming a field could change what the code does. */
import type * as TS from 'typescript';
import type { Refusal } from '../../../core/errors';
import type { Files } from '../../../core/files/files';
import { listOf, t, type Text } from '../../../core/language';
import { ts } from '../../../core/runtime/libraries';
import type { Profile } from '../../model/profile';
import { nameText } from '../../model/syntax/nodes';
import { sourceOf } from '../../model/syntax/source';
import { trailOf } from '../cursor';
import { isFieldAt, placeKeyOf, usesOf, type InputField } from '../fields';
import { fieldsAt } from '../inputs';
import type { Path } from '../trace/lead';
import { outermostLiteral, tracesOf } from '../trace/names';
import { cannotRename, shownPath } from './json';

const MAX_LISTED = 8;

export function placeText(files: Files, node: TS.Node): string {
  const source = sourceOf(node);
  return `${shownPath(files, source.path)}:${source.file.positionAt(source.span(node).start).line + 1}`;
}

function mixedRead(files: Files, node: TS.Node, name: string): Refusal {
  const place = placeText(files, node);
  return cannotRename(
    t(
      `"${name}" at ${place} may be this field, or a member of another object. Give each its own code there first.`,
      `${place} 处的“${name}”可能是此字段，也可能是其他对象的成员。请先把两者的代码分开。`,
    ),
  );
}

/** Whether a key's object is in a variable or in the definition, where it may have readers that we cannot see. */
function isKeyOfKeptObject({ profile }: InputField, key: TS.Node): boolean {
  const object = key.parent.parent;
  if (!ts.isObjectLiteralExpression(object) || (key.parent as TS.NamedDeclaration).name !== key) return false;
  return trailOf(profile, object) !== undefined || ts.isVariableDeclaration(outermostLiteral(object, []).node.parent);
}

/** Refuses if a read may be of the field or of another object's member, as in a function that is given both. */
export function refuseMixedReads(files: Files, sharers: readonly InputField[]): void {
  const all = sharers.map((sharer) => ({ sharer, ...usesOf(sharer) }));
  const isDirect = (node: TS.Node): boolean => all.some(({ direct }) => direct.has(node));
  for (const { sharer, traces, mentions } of all) {
    const name = sharer.names.at(-1) ?? '';
    const isOtherMember = (path: Path): boolean =>
      !sharers.some((each) => each.profile === sharer.profile && isFieldAt(each, path)) &&
      fieldsAt(sharer.profile, path.slice(0, -1))?.has(name) !== false;
    const mixed = [...mentions].find((node) => {
      const { isOpen = false, paths = [], keys = [] } = traces.get(node) ?? {};
      return (
        isOpen || paths.some(isOtherMember) || keys.some((key) => !isDirect(key) && isKeyOfKeptObject(sharer, key))
      );
    });
    if (mixed) throw mixedRead(files, mixed, name);
  }
}

/** Refuses if only one of a key and its read would change, as when another profile gives a helper its own object. */
export function refuseHalfRenamed(files: Files, importer: Profile, name: string, renamed: ReadonlySet<string>): void {
  const isRenamed = (node: TS.Node): boolean => renamed.has(placeKeyOf(node));
  for (const [node, found] of tracesOf(importer, name))
    if (found?.keys.some((key) => isRenamed(key) !== isRenamed(node))) throw mixedRead(files, node, name);
}

/** Refuses if an object or a type that the rename edits already has a member with the new name. */
export function refuseTakenKey(files: Files, mentions: readonly TS.Node[], newName: string): void {
  const siblingsOf = ({ parent: { parent: holder } }: TS.Node): readonly TS.NamedDeclaration[] => {
    if (ts.isObjectLiteralExpression(holder) || ts.isJsxAttributes(holder)) return holder.properties;
    return ts.isTypeLiteralNode(holder) || ts.isInterfaceDeclaration(holder) ? holder.members : [];
  };
  const keys = mentions.filter((node) => (node.parent as TS.NamedDeclaration).name === node);
  const taken = keys.flatMap(siblingsOf).find(({ name }) => name && nameText(name) === newName);
  if (!taken) return;
  const place = placeText(files, taken);
  throw cannotRename(t(`${place} already has a member "${newName}".`, `${place} 已有成员“${newName}”。`));
}

/** A notice of what was not renamed: reads that could not be traced, and strings that may be the field's name. */
export function untracedNotice(
  files: Files,
  sharers: readonly InputField[],
  mentions: readonly TS.Node[],
): Text | undefined {
  const renamed = new Set(mentions.map(placeKeyOf));
  const isLooseString = (node: TS.Node): boolean =>
    ts.isStringLiteralLike(node) && !ts.isPropertyAssignment(node.parent) && !ts.isJsxAttribute(node.parent);
  const untraced = sharers
    .flatMap((sharer) => [...usesOf(sharer).traces])
    .filter(([node, found]) =>
      found ? found.isOpen || found.paths.length + found.keys.length === 0 : isLooseString(node),
    )
    .filter(([node]) => !renamed.has(placeKeyOf(node)));
  const places = [...new Set(untraced.map(([node]) => placeText(files, node)))];
  if (places.length === 0) return undefined;
  const { en, zh } = listOf(places.length > MAX_LISTED ? [...places.slice(0, MAX_LISTED), '…'] : places);
  const name = sharers[0]?.names.at(-1) ?? '';
  return t(
    `"${name}" stays where it could not be traced to this field: ${en}. Check whether it means the field there.`,
    `以下位置的“${name}”无法追溯到此字段，未作修改：${zh}。请检查它们是否指该字段。`,
  );
}
