/** DevCodex's `ProfileTruthMatrix`, for the claims that can be checked without judgement. */
import { t, type Text } from '../../core/language';
import { suppressedIn } from '../../core/rules/suppressions';
import type { Profile } from '../model/resolvedProfile';
import { ruleOf, type Claim } from './claim';
import { claimsOf } from './claims';

export type TruthStatus = 'aligned' | 'stale-profile' | 'intentional-exception' | 'unverifiable';
export type TrustState = 'drift-detected' | 'partially-unverifiable' | 'aligned';

export interface TruthRow {
  readonly claim: Claim;
  /** Counts from 1. */
  readonly line: number;
  readonly status: TruthStatus;
  readonly conclusionAuthority: Text;
  readonly correctionRoute: Text;
}

const AUTHORITIES: Readonly<Record<Claim['kind'], Text>> = {
  version: t('The version in package.json.', 'package.json 中的版本。'),
  script: t("The scripts of the project's packages.", '项目各个包中的 scripts。'),
  path: t('The files in the repository.', '仓库中的文件。'),
};
const NO_AUTHORITY = t(
  'None: the repository has nothing to compare with, or disagrees with itself.',
  '无：仓库中没有可比对的内容，或各来源互相矛盾。',
);

const ROUTES: Readonly<Record<TruthStatus, Text>> = {
  aligned: t('None needed.', '无需修正。'),
  'stale-profile': t('Update the profile: verified repository facts win.', '更新 Profile：以已验证的仓库事实为准。'),
  'intentional-exception': t('None: a comment suppresses the finding.', '无需修正：已用注释忽略该问题。'),
  unverifiable: t('Confirm it another way before relying on it.', '依赖此声明之前，请另行确认。'),
};

/** By file and position. */
export function truthMatrix(profile: Profile): TruthRow[] {
  const finders = new Map<string, ReturnType<typeof suppressedIn>>();
  return claimsOf(profile).flatMap((claim) => {
    const file = profile.files.read(claim.path);
    if (!file) return [];
    const isSuppressed = finders.get(claim.path) ?? suppressedIn(file);
    finders.set(claim.path, isSuppressed);
    const stale = isSuppressed(ruleOf(claim), claim.span.start) ? 'intentional-exception' : 'stale-profile';
    const status = claim.status === 'stale' ? stale : claim.status;
    const conclusionAuthority = status === 'unverifiable' ? NO_AUTHORITY : AUTHORITIES[claim.kind];
    const line = file.positionAt(claim.span.start).line + 1;
    return [{ claim, line, status, conclusionAuthority, correctionRoute: ROUTES[status] }];
  });
}

export function trustStateOf(rows: readonly TruthRow[]): TrustState {
  const has = (wanted: TruthStatus): boolean => rows.some(({ status }) => status === wanted);
  return has('stale-profile') ? 'drift-detected' : has('unverifiable') ? 'partially-unverifiable' : 'aligned';
}
