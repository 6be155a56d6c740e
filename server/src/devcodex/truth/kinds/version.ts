/** `当前版本：2.4.0`, held against the manifest; and the versions of DevCodex itself. */
import { spanOf } from '../../../core/json/document';
import { basename } from '../../../core/paths';
import { DELIVERY, PROJECT_INFO, README, RELEASE, USER_DOCS } from '../../upstream/standardFiles';
import { UNVERIFIABLE, type Claim, type Verdict } from '../claim';
import { labelKey, unwrapped } from '../page/labels';
import type { LabelledLine, Page, ProseLine } from '../page/page';
import type { Manifest } from '../repository/manifests';
import { devcodexPackage, isDevcodex } from '../repository/packages';
import { locationOf, type Repository } from '../repository/repository';
import { judgedByManifest } from '../repository/subject';
import { firstRelease, isSameRelease, type WrittenVersion } from '../versions';
import type { Survey } from './kind';

/** Elsewhere a version is history. */
const VERSIONED_FILES = [README, PROJECT_INFO, RELEASE, DELIVERY, USER_DOCS];

const LABELS = ['当前版本', '当前发布事实', '当前发布基线', 'Current version', '当前版本号'].map(labelKey);
/** Alone, this may be the version of the document or of anything. */
const PLAIN_LABEL = /^(?:(?:项目)?版本号?|version)$/;
const NAME_LABEL = /^(?:项目名称?|名称|(?:npm)?包名称?|(?:project|package)?name)$/;
const ABOUT_DOCUMENT = /文档|规范|profile|document/i;
/** In DevCodex's own profile, these too. */
const DEVCODEX_LABELS = [
  ...LABELS,
  ...['当前阶段', 'tag/publish 触发链', 'registry/tag 验收', '版本语义契约'].map(labelKey),
];
const DISTRIBUTION_CELL = /\|\s*v?\d+\.\d+\.\d+(?:-[\w.]+)?\s+发布分发\s*(?=\|)/g;
/** In a base with this mark, these labels give the version of DevCodex. */
const WORKSPACE_MARK = /DevCodex\s?工作区规范版本/;
const WORKSPACE_LABELS = ['当前版本', '当前阶段'];

/** What `devcodex profile init` writes when there is no `package.json`, and what release tools keep in a manifest. */
const NO_VERSION = /^0\.0\.0(?:-(?:development|semantic|managed|placeholder)|$)/;

function versionVerdict(claimed: string, manifest: Manifest | undefined): Verdict {
  const actual = firstRelease(manifest?.version?.text ?? '')?.value;
  if (!manifest || actual === undefined) return UNVERIFIABLE;
  const found = { sources: [locationOf(manifest, manifest.version)], actual };
  if (isSameRelease(claimed, actual)) return { ...found, status: 'aligned' };
  const isUnset = NO_VERSION.test(actual) || (NO_VERSION.test(claimed) && !manifest.path.endsWith('.json'));
  return isUnset ? UNVERIFIABLE : { ...found, status: 'stale' };
}

/** The root's version is the one on which its `package.json` and `plugin.json` agree. */
function releaseVerdict(claimed: string, manifest: Manifest, { manifest: own, plugin, split }: Repository): Verdict {
  const verdict = versionVerdict(claimed, manifest);
  if (manifest !== own || !plugin) return verdict;
  const sources = [manifest, plugin].map((each) => locationOf(each, each.version));
  if (split) return { status: 'unverifiable', sources };
  return verdict.actual === undefined ? verdict : { ...verdict, sources };
}

function claimOf(path: string, version: WrittenVersion, verdict: Verdict): Claim {
  return { kind: 'version', path, ...version, ...verdict, correction: verdict.actual };
}

/** The rows `| 版本 | … |` of the tables in `01` that also give the manifest's name. */
function plainVersionRows({ path, labelled }: Page, { manifest }: Repository): Set<LabelledLine> {
  const rows = basename(path) === PROJECT_INFO ? labelled.filter(({ line }) => line.row) : [];
  const names = rows.filter(
    ({ label, value }) => NAME_LABEL.test(label) && unwrapped(value).text === manifest?.name?.text,
  );
  const headers = new Set(
    names.flatMap(({ line }) => (ABOUT_DOCUMENT.test(line.section.title) ? [] : line.row?.header)),
  );
  // Beside `当前版本`, a plain `版本` is something else's.
  for (const { label, line } of rows) if (LABELS.includes(label)) headers.delete(line.row?.header);
  return new Set(rows.filter(({ label, line }) => PLAIN_LABEL.test(label) && headers.has(line.row?.header)));
}

export function versionClaims(page: Page, { profile: { files, target }, repository }: Survey): Claim[] {
  const { path, labelled, lines } = page;
  if (!VERSIONED_FILES.includes(basename(path))) return [];
  const tracksDevcodex =
    target.own.source === 'workspace' &&
    basename(path) === PROJECT_INFO &&
    WORKSPACE_MARK.test(files.read(path)?.text ?? '');
  const isDevcodexItself = isDevcodex(repository.manifest);
  const ofProject = (line: ProseLine, version: WrittenVersion | undefined): Claim[] => {
    if (!version) return [];
    const verdict = judgedByManifest(page, line, repository, (each) => releaseVerdict(version.value, each, repository));
    return [claimOf(path, version, verdict)];
  };
  const plainRows = plainVersionRows(page, repository);
  const afterLabels = labelled.flatMap((each) => {
    const { label, line } = each;
    const { text, start } = each.value;
    if (tracksDevcodex && WORKSPACE_LABELS.includes(label)) {
      const version = firstRelease(text, start);
      return version ? [claimOf(path, version, versionVerdict(version.value, devcodexPackage(files, target)))] : [];
    }
    return (isDevcodexItself ? DEVCODEX_LABELS : LABELS).includes(label) || plainRows.has(each)
      ? ofProject(line, firstRelease(text, start))
      : [];
  });
  const inCells = (isDevcodexItself ? [...lines.values()] : []).flatMap((line) =>
    [...line.text.matchAll(DISTRIBUTION_CELL)].flatMap((cell) =>
      ofProject(line, firstRelease(cell[0], line.start + cell.index)),
    ),
  );
  return [...afterLabels, ...inCells];
}

/** `pluginVersion` in the own `config.json`. */
export function pluginVersionClaims({ profile: { files, declared, target } }: Survey): Claim[] {
  const declaration = declared.get('pluginVersion');
  if (declaration?.layer.folder !== target.own.folder) return [];
  const { file, property } = declaration;
  const { value } = property;
  const version = value.type === 'string' ? firstRelease(file.slice(spanOf(value)), value.offset) : undefined;
  return version ? [claimOf(file.path, version, versionVerdict(version.value, devcodexPackage(files, target)))] : [];
}
