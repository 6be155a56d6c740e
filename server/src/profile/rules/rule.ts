/** What the rules of one profile file have in common. */
import type * as TS from 'typescript';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import type { Repair } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import type { TextEdit } from '../../core/text/edits';
import { shortened } from '../../core/text/shorten';
import type { Profile } from '../model/profile';
import type { Property } from '../model/values';
import { vouches } from '../workspace/host';
import type { Place } from '../workspace/roots';

export interface ProfileSubject {
  readonly files: Files;
  readonly profile: Profile;
  readonly place: Place;
}

/** The fix for a slip, when there is a name that was likely meant. */
export function changeTo(name: string | undefined, edits: (name: string) => TextEdit | TextEdit[]): Repair | undefined {
  if (name === undefined) return undefined;
  return { safety: 'unsafe', title: t(`Change to "${name}"`, `改为“${name}”`), edits: [edits(name)].flat() };
}

export const NEAREST_NAME_FIX = {
  safety: 'unsafe',
  description: t('Use the nearest valid name.', '改用最接近的有效名称。'),
} as const;

/** Forks add names. One that the installed host's source holds is no mistake. */
export function isVouched({ files, place }: ProfileSubject, name: string): boolean {
  return vouches(files, place.app, name);
}

/** Where a property's value is written. A function that is only named there is no fault in itself. */
export function writtenValue({ value, expression }: Pick<Property, 'value' | 'expression'>): TS.Node {
  return ts.isFunctionDeclaration(value.node) || ts.isClassDeclaration(value.node) ? expression : value.node;
}

const MAX_EXCERPT = 60;

/** Code for a message: the start of its first line. */
export function excerpt(profile: Profile, node: TS.Node): string {
  const head = profile.headSpan(node);
  return shortened(profile.file.slice(head) + (head.end < node.end ? '…' : ''), MAX_EXCERPT);
}
