/** `check --as ROLE`: takes git's changes as one role's work, and holds them against what it may write. */
import type { Diagnostic } from '../../core/rules/diagnostic';
import { WrongCall } from '../../core/errors';
import type { RoleCheckRequest } from '../../core/family';
import type { Files } from '../../core/files/files';
import { localize, t } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import { basename, canonical, compareStrings, isInside } from '../../core/paths';
import type { Finding } from '../../core/rules/rule';
import { suppressedIn } from '../../core/rules/suppressions';
import { SETTINGS_FILE } from '../../core/files/settingsFile';
import { isIgnored, levelsFor } from '../../core/settings/settings';
import { TextFile } from '../../core/text/textFile';
import type { CsfRole } from '../api';
import { askingGit, changesIn, repositoryAround, type Changes } from '../git/changes';
import { withStoredVersions } from '../git/layeredDisk';
import { foldersDeclaredBy } from '../model/folders';
import { boxByName, contextOf, rootAt, rootOfContext, rootsAmong, type Root } from '../model/root';
import { comparable, isSameText } from '../model/syntax/comparison';
import { appendOnly, writeForbidden } from '../rules/roles';
import { nameOf, roleSpelled } from '../upstream/roles';
import { checkContext } from './contexts';
import { isOnlyMerged } from './merges';
import { isClosedTo, rulingOn, type Zone } from './permissions';
import { findingIn, type Scope } from './scope';

/** The roots of either version, in path order: deleting a context does not take its root out of the check. */
function rootsOf({ before, after, paths }: Changes, discovered: readonly string[], settings: Files): Root[] {
  const isCandidate = (path: string): boolean =>
    boxByName(path) !== undefined && !path.includes('/node_modules/') && !isIgnored(settings, path);
  const candidates = [...before.paths, ...paths, ...discovered].filter(isCandidate);
  const roots = [settings, before.files, after.files].flatMap((files) => rootsAmong(files, candidates));
  return [...new Map(roots.map((root) => [root.folder, root])).values()].sort((a, b) =>
    compareStrings(a.folder, b.folder),
  );
}

function checkOwnerInbox(scope: Scope): Finding[] {
  const { path, changes, role } = scope;
  const [was = [], is = []] = [changes.before, changes.after].map(({ files }) =>
    comparable(files.read(path)?.lines() ?? []),
  );
  const kept = is.reduce((count, line) => (line === was[count] ? count + 1 : count), 0);
  return role === 'owner' || kept === was.length ? [] : [findingIn(scope, appendOnly, 'owner', undefined)];
}

function checkFile(scope: Scope, zone: Zone): Finding[] {
  if (zone.kind === 'context') return checkContext(scope, zone.box);
  if (zone.kind === 'owner-inbox') return checkOwnerInbox(scope);
  const was = scope.changes.before.files.read(scope.path);
  const is = scope.changes.after.files.read(scope.path);
  if (was && is && isSameText(was.lines(), is.lines()) && !scope.changes.unseen?.has(scope.path)) return [];
  const values = { what: zone.what, writer: nameOf(zone.writers.at(-1) ?? 'owner') };
  return [findingIn(scope, writeForbidden, 'file', undefined, values)];
}

/** A file's findings. While a merge is being finished, a finding counts only if it holds against each side. */
function checkOwnWork(scope: Scope, zone: Zone): Finding[] {
  const { changes, path } = scope;
  if (!changes.unseen?.has(path) && isOnlyMerged(changes, path)) return [];
  const againstOthers = changes.incoming.map((side) => checkFile({ ...scope, changes: { ...changes, ...side } }, zone));
  return checkFile(scope, zone).filter(({ message }) =>
    againstOthers.every((findings) => findings.some((other) => other.message.en === message.en)),
  );
}

/** The files with the settings as they were committed, so that a role cannot lift a limit in the work that breaks it. */
function withCommittedSettings({ before, paths }: Changes, working: Files): Files {
  const changed = paths.filter((path) => basename(path) === SETTINGS_FILE);
  return changed.length > 0 ? withStoredVersions(working, before, changed) : working;
}

function passingSettings(finding: Finding, working: Files, settings: Files): Diagnostic[] {
  const { rule, path, span } = finding;
  const file = working.read(path) ?? new TextFile(path, '');
  const severity = levelsFor(settings, path).get(rule) ?? finding.severity;
  if (severity === 'off' || isIgnored(settings, path) || suppressedIn(file)(rule, span.start)) return [];
  return [{ ...finding, severity, range: file.rangeOf(span) }];
}

/** The findings in some of the changed files. `named` is the folder of the root that the user picked. */
export async function checkRoleChanges(
  { role, named, paths }: { readonly role: CsfRole; readonly named?: string; readonly paths: readonly string[] },
  changes: Changes,
  { files: working, discover }: Pick<OperationContext, 'files' | 'discover'>,
): Promise<Diagnostic[]> {
  const { repository, before, incoming, after } = changes;
  const settings = withCommittedSettings(changes, working);
  // Takes the folders from the committed Dev context, so that a role cannot lift a limit in the work that breaks it.
  const judges = rootsOf(changes, await discover(repository.top), settings).map((root) => {
    const committed = rootAt(before.files, root.folder);
    return { root, folders: foldersDeclaredBy(committed && contextOf(before.files, committed, 'dev'), settings, root) };
  });
  const suspects = paths.flatMap((path) => {
    const isContext = [before, after].some(({ files }) => rootOfContext(files, path));
    const ruling = rulingOn({ role, path, named, box: isContext ? boxByName(path) : undefined }, judges);
    if (!ruling || (ruling.zone.kind === 'files' && !isClosedTo(role, ruling.zone))) return [];
    return [{ zone: ruling.zone, scope: { role, path, changes, working, root: ruling.root, folders: ruling.folders } }];
  });
  for (const snapshot of [before, after, ...incoming.map((side) => side.before)])
    snapshot.preload(suspects.map(({ scope }) => scope.path));
  return suspects
    .flatMap(({ scope, zone }) => checkOwnWork(scope, zone))
    .flatMap((finding) => passingSettings(finding, working, settings));
}

function roleNamed(written: string): CsfRole {
  const role = roleSpelled(written);
  if (role) return role;
  throw new WrongCall(
    t(`The role is owner, cos or dev, not "${written}".`, `角色只能是 owner、cos 或 dev，而不是“${written}”。`),
  );
}

function rootNamed(written: string | undefined, { files, cwd }: OperationContext): string | undefined {
  if (written === undefined) return undefined;
  const root = rootAt(files, canonical(written, cwd));
  if (root) return root.folder;
  throw new WrongCall(
    t(
      `${written} is no CSF root: it holds no cos-context.md or dev-context.md.`,
      `${written} 不是 CSF 根目录：其中没有 cos-context.md 或 dev-context.md。`,
    ),
  );
}

const FIRST_COMMIT = t(
  "This is the first commit, which sets up every role's files, so who wrote them was not checked.",
  '这是第一次提交，各角色的文件都在其中，因此没有检查写权限。',
);

export function checkRole(request: RoleCheckRequest, call: OperationContext): Promise<Diagnostic[]> {
  const { files, cwd } = call;
  const role = roleNamed(request.role);
  const named = rootNamed(request.root, call);
  const places = request.paths.length > 0 ? request.paths : [named ?? cwd];
  const repositories = new Map(places.map((path) => repositoryAround(files, path)).map((each) => [each.top, each]));
  const isNamed = (path: string): boolean =>
    request.paths.length === 0 || request.paths.some((place) => isInside(path, place));
  return askingGit(async () => {
    const found: Diagnostic[][] = [];
    for (const repository of repositories.values()) {
      if (request.staged && repository.resolve('HEAD') === undefined) {
        call.log(localize(FIRST_COMMIT, call.language));
        continue;
      }
      const changes = changesIn(repository, files, request);
      found.push(await checkRoleChanges({ role, named, paths: changes.paths.filter(isNamed) }, changes, call));
    }
    return found.flat();
  });
}
