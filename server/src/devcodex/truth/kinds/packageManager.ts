/** `包管理：npm`, held against the `packageManager` of `package.json`. */
import type { Claim } from '../claim';
import { spanIn } from '../page/labels';
import type { Page } from '../page/page';
import { factClaim } from './fact';
import type { Survey } from './kind';

const LABEL = /^(?:包管理(?:器|工具)?|packagemanager)$/;
const MANAGER = /\b(?:npm|pnpm|yarn|bun)\b/gi;

function managerOf(field: string): string {
  return field.split('@', 1)[0] ?? '';
}

export function packageManagerClaims(page: Page, { repository }: Survey): Claim[] {
  return page.labelled.flatMap(({ label, value, line }) => {
    const [only, ...others] = LABEL.test(label) ? value.text.matchAll(MANAGER) : [];
    // With several names, or words before it, the line may be saying which one not to use.
    if (!only || others.length > 0 || /[^\s*`]/.test(value.text.slice(0, only.index))) return [];
    const claim = factClaim(page, repository, {
      line,
      span: spanIn(value, only.index, only[0]),
      value: only[0],
      subject: 'packageManager',
      fieldOf: ({ packageManager }) => packageManager,
      holdsIn: (actual) => managerOf(actual) === only[0].toLowerCase(),
      corrected: managerOf,
    });
    // Few manifests have the field, and its absence should not mark the whole profile as unverifiable.
    return claim.status === 'unverifiable' ? [] : claim;
  });
}
