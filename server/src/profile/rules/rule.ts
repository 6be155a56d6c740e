/** What the rules of one profile file have in common. */
import type * as TS from 'typescript';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { isSlipFor } from '../../core/nearest';
import type { Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { shortened } from '../../core/text/shorten';
import type { FileEdit } from '../edits/fileEdit';
import type { Profile } from '../model/profile';
import { sourceOf } from '../model/syntax/source';
import type { Property } from '../model/values';
import { vouches } from '../workspace/host';
import type { Place } from '../workspace/roots';

export interface ProfileSubject {
  readonly files: Files;
  readonly profile: Profile;
  readonly place: Place;
}

/**
 * The fix that puts `name` in place of what is `written`. Unless that is plainly a slip, the nearest name may mean the
 * opposite, as `detach` does for `attach`, so only the author may choose it.
 */
export function changeTo(
  written: string,
  name: string | undefined,
  edits: (name: string) => FileEdit | FileEdit[],
): Repair | undefined {
  if (name === undefined) return undefined;
  const safety = isSlipFor(written, name) ? 'unsafe' : 'choice';
  return { safety, title: t(`Change to "${name}"`, `改为“${name}”`), edits: [edits(name)].flat() };
}

/** Like `changeTo`, for a `name` that is certain, and not a guess from its likeness. */
export function correctTo(
  name: string | undefined,
  edits: (name: string) => FileEdit | FileEdit[],
): Repair | undefined {
  return changeTo(name ?? '', name, edits);
}

export const NEAREST_NAME_FIX = {
  safety: 'unsafe',
  description: t(
    'Use the nearest valid name. Where that is more than a slip away, only the editor offers it.',
    '改用最接近的有效名称。差别不止是笔误时，只在编辑器中提供。',
  ),
} as const;

/** Whether the installed host's source holds a name. Forks add names, so such a name is no mistake. */
export function isVouched({ files, place }: ProfileSubject, name: string): boolean {
  return vouches(files, place.app, name);
}

/** Where to report a property's value: where it is written or, for a declared function or class, where named. */
export function writtenValue({ value, expression }: Pick<Property, 'value' | 'expression'>): TS.Node {
  return ts.isFunctionDeclaration(value.node) || ts.isClassDeclaration(value.node) ? expression : value.node;
}

const MAX_EXCERPT = 60;

/** The start of a node's first line, to quote in a message. */
export function excerpt(profile: Profile, node: TS.Node): string {
  const head = profile.headSpan(node);
  return shortened(sourceOf(node).file.slice(head) + (head.end < node.end ? '…' : ''), MAX_EXCERPT);
}
