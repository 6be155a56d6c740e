/** `许可证：MIT`, held against the manifest's licence. */
import deprecatedIds from 'spdx-license-ids/deprecated.json';
import currentIds from 'spdx-license-ids/index.json';
import type { Claim } from '../claim';
import { spanIn } from '../page/labels';
import type { Page } from '../page/page';
import { factClaim } from './fact';
import type { Survey } from './kind';

const LABEL = /^(?:(?:开源|项目)?许可(?:证|协议)?|(?:开源|授权)?协议|licen[sc]e)$/;

/** People write `Apache 2.0` for `Apache-2.0`. */
const ID = /[A-Za-z0-9][\w.+-]*[\w+](?: \d\.\d\b(?![.-]\w))?/g;
const OPERATOR = /^[\s`*()]*(?:or|and|或|\/)[\s`*()]*$/i;
/** Words that may stand before the first id. After any other, the id may be that of something else. */
const INTRODUCTION = /^[\s*`[(]*(?:采用|使用|基于|遵循|(?:licen[sc]ed )?under|the)?[\s*`[(]*$/i;
const KNOWN = new Set([...currentIds, ...deprecatedIds, 'UNLICENSED'].map((id) => id.toLowerCase()));

function keyOf(id: string): string {
  return id.toLowerCase().replace(' ', '-').replace(/\+$/, '-or-later');
}

/** The ids of the licence expression that a text begins with, and where that expression is. */
function leadingExpression(text: string): { ids: string[]; start: number; end: number } | undefined {
  const found = [...text.slice(0, 200).matchAll(ID)].filter(([word]) => KNOWN.has(keyOf(word)));
  const [first] = found;
  if (!first || !INTRODUCTION.test(text.slice(0, first.index))) return undefined;
  const ids: string[] = [];
  let end = first.index;
  for (const { 0: id, index } of found) {
    if (ids.length > 0 && !OPERATOR.test(text.slice(end, index))) break;
    ids.push(keyOf(id));
    end = index + id.length;
  }
  return { ids, start: first.index, end };
}

/** `GPL-3.0` leaves open whether later versions are allowed. */
function isSameLicence(a: string, b: string): boolean {
  const open = (id: string): string => id.replace(/-(?:only|or-later)$/, '');
  return a === b || open(a) === b || a === open(b);
}

export function licenceClaims(page: Page, { repository }: Survey): Claim[] {
  return page.labelled.flatMap(({ label, value, line }) => {
    const claimed = LABEL.test(label) ? leadingExpression(value.text) : undefined;
    if (!claimed) return [];
    const written = value.text.slice(claimed.start, claimed.end);
    return factClaim(page, repository, {
      line,
      span: spanIn(value, claimed.start, written),
      value: written,
      subject: 'license',
      fieldOf: ({ license }) => license,
      holdsIn(actual) {
        const held = leadingExpression(actual) && (actual.match(ID) ?? []).map(keyOf);
        return held && claimed.ids.every((id) => held.some((each) => isSameLicence(id, each)));
      },
      corrected: (actual) => actual.replace(/^\(([^()]*)\)$/, '$1'),
    });
  });
}
