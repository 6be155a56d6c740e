/** The claims of a target's own files, each held against the repository. */
import { spanOf } from '../../core/json/document';
import { compareStrings } from '../../core/paths';
import type { ProfileFile } from '../model/documents/resolved';
import type { Inventory } from '../model/inventory/inventory';
import type { Profile } from '../model/resolvedProfile';
import { EVIDENCE, LIFECYCLE, SOURCE } from '../upstream/inventoryColumns';
import { DELIVERY, PROJECT_INFO, README, RELEASE, USER_DOCS } from '../upstream/standardFiles';
import type { Claim } from './claim';
import { Repository } from './repository';
import { CURRENT_STAGE, CURRENT_VERSION, pathTokens, statementsAt, VERSION_LABELS } from './statements';
import { firstVersion } from './versions';

/** Elsewhere a version is history. */
const VERSIONED_FILES = [README, PROJECT_INFO, RELEASE, DELIVERY, USER_DOCS];
const WORKSPACE_VERSION_MARK = /DevCodex\s?工作区规范版本/;

function versionClaims({ files }: Profile, repository: Repository, { name, path, layer }: ProfileFile): Claim[] {
  if (!VERSIONED_FILES.includes(name)) return [];
  const tracksDevcodex =
    layer.source === 'workspace' && name === PROJECT_INFO && WORKSPACE_VERSION_MARK.test(files.read(path)?.text ?? '');
  return statementsAt(files, path).versions.flatMap(({ label, value, span }): Claim[] => {
    const claim = { kind: 'version', path, span, value } as const;
    if (tracksDevcodex && (label === CURRENT_VERSION || label === CURRENT_STAGE))
      return [{ ...claim, ...repository.devcodexVersion(value) }];
    return VERSION_LABELS.includes(label) || repository.isDevcodex
      ? [{ ...claim, ...repository.ownVersion(value) }]
      : [];
  });
}

function pluginVersionClaims({ declared, target }: Profile, repository: Repository): Claim[] {
  const declaration = declared.get('pluginVersion');
  if (declaration?.layer.folder !== target.own.folder) return [];
  const { file, property } = declaration;
  const version =
    property.value.type === 'string' && firstVersion(file.slice(spanOf(property.value)), property.value.offset);
  return version
    ? [{ kind: 'version', path: file.path, ...version, ...repository.devcodexVersion(version.value) }]
    : [];
}

function scriptClaims({ files }: Profile, repository: Repository, { path }: ProfileFile): Claim[] {
  return statementsAt(files, path)
    .scripts.filter(({ runner, value }) => runner !== 'bun' || !repository.holds(value, 'file'))
    .map(({ value, span, nameSpan }) => ({ kind: 'script', path, span, value, nameSpan, ...repository.script(value) }));
}

function evidenceClaims({ file, features, cell: cellOf }: Inventory, repository: Repository): Claim[] {
  return features
    .filter((row) => !['planned', 'historical'].includes(cellOf(row, LIFECYCLE)?.text ?? ''))
    .flatMap((row) => [SOURCE, EVIDENCE].flatMap((header) => cellOf(row, header) ?? []))
    .filter(({ text }) => !/^`?unverified/i.test(text))
    .flatMap((cell) =>
      pathTokens(file.slice(cell), cell.start).map(({ value, span }): Claim => ({
        kind: 'path',
        path: file.path,
        span,
        value,
        cell,
        ...repository.path(value),
      })),
    );
}

/** Offsets that the inventory's rules answer for, so that no other claim is read there. */
function inventoryCover({ inventoryReading }: Profile, path: string): (offset: number) => boolean {
  const { inventory, fault } = inventoryReading ?? {};
  const { file, table } = inventory ?? fault ?? {};
  if (file?.path !== path || !table) return () => false;
  const rows = new Map(table.rows.map((row) => [row.line.index, row]));
  const broken = new Set(inventory?.brokenRows);
  return (offset) => {
    const row = rows.get(file.positionAt(offset).line);
    if (!row || !inventory || broken.has(row)) return row !== undefined;
    return [SOURCE, EVIDENCE].some((header) => {
      const cell = inventory.cell(row, header);
      return cell !== undefined && cell.start <= offset && offset < cell.end;
    });
  };
}

function pathClaims(profile: Profile, repository: Repository, { path }: ProfileFile): Claim[] {
  const { paths } = statementsAt(profile.files, path);
  const isCovered = paths.length > 0 ? inventoryCover(profile, path) : undefined;
  return paths
    .filter(
      ({ value, span }) =>
        !isCovered?.(span.start) && repository.holds(value.replace(/^\.\//, '').split('/', 1)[0] ?? '', 'directory'),
    )
    .map(({ value, span }) => ({ kind: 'path', path, span, value, ...repository.path(value) }));
}

/** By file and position. */
export function claimsOf(profile: Profile): Claim[] {
  const { files, target, resolved, inventorySource, inventoryReading } = profile;
  const repository = new Repository(files, target);
  const own = [...resolved.values()].filter(({ layer }) => layer.folder === target.own.folder);
  const inventory = inventorySource?.isOwn ? inventoryReading?.inventory : undefined;
  return [
    ...own.flatMap((file) =>
      [versionClaims, scriptClaims, pathClaims].flatMap((claims) => claims(profile, repository, file)),
    ),
    ...pluginVersionClaims(profile, repository),
    ...(inventory ? evidenceClaims(inventory, repository) : []),
  ].sort((a, b) => compareStrings(a.path, b.path) || a.span.start - b.span.start);
}
