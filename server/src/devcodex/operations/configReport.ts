/** What `config --json` prints. */
import type { Files } from '../../core/files/files';
import { localize, type Language } from '../../core/language';
import { compareStrings, relative } from '../../core/paths';
import type { Origin } from '../model/config/declared';
import { effectiveValue, leafAt, leavesOf, type Source } from '../model/config/effective';
import { CORE_SCOPES } from '../model/config/lists';
import { configurationOf, lineOf, maskedValueOf, type Configuration } from '../model/config/provenance';
import { missingFiles } from '../model/documents/catalog';
import type { Layer, Layout, Target } from '../model/layout/target';
import { profileOf, type ResolvedProfile } from '../model/resolvedProfile';
import type { Claim } from '../truth/claim';
import {
  checkedCounts,
  trustStateOf,
  truthMatrix,
  type CheckedCounts,
  type TruthRow,
  type TruthStatus,
  type TrustState,
} from '../truth/matrix';
import { SCOPES } from '../upstream/configSchema';
import { CONFIG, isMarkdownName, LOCAL_CONFIG } from '../upstream/names';
import type { Tier } from '../upstream/standardFiles';

interface FileLine {
  readonly file: string;
  readonly line: number;
}

export interface Provenance extends Partial<FileLine> {
  readonly source: Source;
  readonly overrides: (FileLine & { readonly source: Layer['source']; readonly value: unknown }) | null;
}

export interface Layered {
  readonly effective: Record<string, unknown>;
  /** Where each value comes from, keyed by its JSON Pointer. */
  readonly provenance: Record<string, Provenance>;
}

export interface TruthJson {
  readonly kind: Claim['kind'];
  readonly subject: string | null;
  readonly profileClaim: FileLine & { readonly value: string };
  readonly actualSources: readonly string[];
  readonly actual: string | null;
  readonly status: TruthStatus;
  readonly conclusionAuthority: string;
  readonly correctionRoute: string;
}

type FileJson = { readonly source: Layer['source']; readonly file: string } | { readonly source: 'missing' };

export interface ConfigReport extends Layered {
  readonly layout: Layout;
  readonly project: string;
  readonly activeRoot: string;
  readonly singleWriterScopes: readonly unknown[];
  /** `planTier` is the tier that plans use, which is read from the README alone. */
  readonly profile: { readonly tier: Tier; readonly planTier: Tier; readonly files: Record<string, FileJson> };
  readonly local: Layered | null;
  readonly profileTrustState: TrustState | 'unreconciled';
  readonly truth: readonly TruthJson[] | null;
  readonly claimsChecked: CheckedCounts | null;
}

function layered({ settings, overriddenBy }: Configuration, cwd: string): Layered {
  const fileLineOf = (origin: Origin): FileLine => ({ file: relative(cwd, origin.file.path), line: lineOf(origin) });
  const entries = leavesOf(settings).map((leaf): [string, Provenance] => {
    const pointer = leaf.path.map((key) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
    const base = overriddenBy(leaf);
    const overrides = base ? { source: base.layer.source, value: maskedValueOf(base), ...fileLineOf(base) } : null;
    return [pointer, { source: leaf.source, ...(leaf.declaration && fileLineOf(leaf.declaration)), overrides }];
  });
  return { effective: effectiveValue(settings), provenance: Object.fromEntries(entries) };
}

function filesOf({ files, target, resolved, catalog }: ResolvedProfile, cwd: string): Record<string, FileJson> {
  const present = [...resolved.values()].map(({ name, path, layer }): [string, FileJson] => [
    name,
    { source: layer.source, file: relative(cwd, path) },
  ]);
  const missing = missingFiles(files, target, catalog)
    .filter(({ name }) => isMarkdownName(name))
    .map(({ name }): [string, FileJson] => [name, { source: 'missing' }]);
  return Object.fromEntries([...present, ...missing].sort(([a], [b]) => compareStrings(a, b)));
}

function truthJson(
  { claim, line, status, conclusionAuthority, correctionRoute }: TruthRow,
  { cwd, language }: ReportRequest,
): TruthJson {
  return {
    kind: claim.kind,
    subject: claim.subject ?? null,
    profileClaim: { file: relative(cwd, claim.path), line, value: claim.value },
    actualSources: claim.sources.map(({ path }) => relative(cwd, path)),
    actual: claim.actual ?? null,
    status,
    conclusionAuthority: localize(conclusionAuthority, language),
    correctionRoute: localize(correctionRoute, language),
  };
}

export interface ReportRequest {
  readonly cwd: string;
  readonly language: Language;
  readonly local?: boolean;
  readonly truth?: boolean;
}

/** Builds the report. `config.local.json` is opened only when the request asks for it. */
export function configReport(files: Files, target: Target, request: ReportRequest): ConfigReport {
  const { cwd } = request;
  const profile = profileOf(files, target);
  const configuration = configurationOf(files, target, CONFIG);
  const additions = leafAt(configuration.settings, SCOPES)?.value;
  const matrix = request.truth ? truthMatrix(profile) : undefined;
  return {
    layout: target.layout,
    project: target.name,
    activeRoot: relative(cwd, target.activeRoot),
    ...layered(configuration, cwd),
    singleWriterScopes: [CORE_SCOPES, additions ?? []].flat(),
    profile: { tier: profile.tier.tier, planTier: profile.planned.tier, files: filesOf(profile, cwd) },
    local: request.local ? layered(configurationOf(files, target, LOCAL_CONFIG), cwd) : null,
    profileTrustState: matrix ? trustStateOf(matrix) : 'unreconciled',
    truth: matrix?.map((row) => truthJson(row, request)) ?? null,
    claimsChecked: matrix ? checkedCounts(matrix) : null,
  };
}
