/** The claims of a target's own files, each held against the repository. */
import { compareStrings } from '../../core/paths';
import type { ResolvedProfile } from '../model/resolvedProfile';
import type { Claim } from './claim';
import { commandPathClaims } from './kinds/commandPath';
import { dependencyTableClaims } from './kinds/dependencyTable';
import { evidenceClaims } from './kinds/evidence';
import { folderContentClaims } from './kinds/folderContents';
import { vanishedFromLists } from './kinds/folderList';
import type { Kind, Survey } from './kinds/kind';
import { licenceClaims } from './kinds/licence';
import { linkClaims } from './kinds/link';
import { makeTargetClaims } from './kinds/makeTarget';
import { packageManagerClaims } from './kinds/packageManager';
import { packageNameClaims } from './kinds/packageName';
import { pathSpanClaims, vanishedFrom } from './kinds/pathSpan';
import { runtimeClaims } from './kinds/runtime';
import { scriptClaims } from './kinds/script';
import { scriptTableClaims } from './kinds/scriptTable';
import { stackVersionClaims } from './kinds/stackVersion';
import { toolConfigClaims } from './kinds/toolConfig';
import { treeListing } from './kinds/tree';
import { pluginVersionClaims, versionClaims } from './kinds/version';
import { pageAt } from './page/page';
import { Repository } from './repository/repository';

const KINDS: readonly Kind[] = [
  versionClaims,
  licenceClaims,
  packageNameClaims,
  runtimeClaims,
  packageManagerClaims,
  dependencyTableClaims,
  stackVersionClaims,
  scriptClaims,
  scriptTableClaims,
  makeTargetClaims,
  pathSpanClaims,
  folderContentClaims,
  commandPathClaims,
  linkClaims,
  toolConfigClaims,
];

/** By file and position. */
export function claimsOf(profile: ResolvedProfile): Claim[] {
  const { files, target, resolved } = profile;
  const repository = new Repository(files, target);
  const own = [...resolved.values()].filter(({ layer }) => layer.folder === target.own.folder);
  const pages = own.flatMap(({ path }) => pageAt(files, path) ?? []);
  // Trees and lists of folders come first: what has vanished from one is a claim on every page.
  const listings = pages.map((page) => treeListing(page, repository));
  const gone = [
    ...listings.flatMap((each) => each.vanished),
    ...pages.flatMap((page) => vanishedFromLists(page, repository)),
  ];
  const vanished = new Map(gone.map(({ name, from }) => [name, from]));
  const survey: Survey = { profile, repository, vanished };
  return [
    ...listings.flatMap(({ claims }) => claims),
    ...listings.flatMap(({ doubtful }) => doubtful).filter(({ value }) => vanishedFrom(survey, value) !== undefined),
    ...pages.flatMap((page) => KINDS.flatMap((kind) => kind(page, survey))),
    ...pluginVersionClaims(survey),
    ...evidenceClaims(survey),
  ].sort((a, b) => compareStrings(a.path, b.path) || a.span.start - b.span.start);
}
