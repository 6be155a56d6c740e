/** DevCodex's `ProfileTruthMatrix`, for the claims that can be checked without judgement. */
import { query, type Files, type Query } from '../../core/files/files';
import { compose, t, type Text } from '../../core/language';
import { dirname } from '../../core/paths';
import { suppressedIn } from '../../core/rules/suppressions';
import { contains } from '../../core/text/textFile';
import { targetAt } from '../model/layout/places';
import { profileOf, type ResolvedProfile } from '../model/resolvedProfile';
import { CLAIM_KINDS, ruleOf, type Claim, type ClaimKind } from './claim';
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

/** How many claims of each kind were held against the repository. An unverifiable one was not. */
export type CheckedCounts = Readonly<Record<ClaimKind, number>>;

export const KIND_NAMES: Readonly<Record<ClaimKind, Text>> = {
  version: t('version', '版本'),
  fact: t('fact', '事实'),
  dependency: t('dependency', '依赖'),
  script: t('script', '脚本'),
  path: t('path', '路径'),
};

const AUTHORITIES: Readonly<Record<ClaimKind, Text>> = {
  version: t('The version in the manifest.', '清单文件中的版本。'),
  fact: t('The field in the manifest.', '清单文件中的对应字段。'),
  dependency: t("The dependencies of the project's packages.", '项目各个包声明的依赖。'),
  script: t('The scripts and targets of the project.', '项目中的脚本与目标。'),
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
export function truthMatrix(profile: ResolvedProfile): TruthRow[] {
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

const matrixOfFolder: Query<readonly TruthRow[]> = query(
  (files, folder) => {
    const target = targetAt(files, folder);
    return target ? truthMatrix(profileOf(files, target)) : [];
  },
  { heavy: true },
);

/** The rows of one profile file. A file of the base is judged as the base, whichever project reads it. */
export function rowsIn(files: Files, path: string): TruthRow[] {
  return matrixOfFolder(files, dirname(path)).filter(({ claim }) => claim.path === path);
}

export function rowAt(files: Files, path: string, offset: number): TruthRow | undefined {
  return matrixOfFolder(files, dirname(path)).find(({ claim }) => contains(claim.span, offset) && claim.path === path);
}

export function trustStateOf(rows: readonly TruthRow[]): TrustState {
  const has = (wanted: TruthStatus): boolean => rows.some(({ status }) => status === wanted);
  return has('stale-profile') ? 'drift-detected' : has('unverifiable') ? 'partially-unverifiable' : 'aligned';
}

export function checkedCounts(rows: readonly TruthRow[]): CheckedCounts {
  const counts = { version: 0, fact: 0, dependency: 0, script: 0, path: 0 };
  for (const { claim, status } of rows) if (status !== 'unverifiable') counts[claim.kind]++;
  return counts;
}

/** Says what was checked, so that `aligned` is never read as "all is true". */
export function checkedText(counts: CheckedCounts): Text {
  const total = CLAIM_KINDS.reduce((sum, kind) => sum + counts[kind], 0);
  const parts = CLAIM_KINDS.map((kind) => compose((say) => `${say(KIND_NAMES[kind])} ${counts[kind]}`));
  return t(
    `Claims checked: ${total} (${parts.map(({ en }) => en).join(', ')}). Nothing else in the profile was checked.`,
    `已核对 ${total} 条声明（${parts.map(({ zh }) => zh).join('、')}）。Profile 中的其余内容未经核对。`,
  );
}
