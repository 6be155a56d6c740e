/** `check --as ROLE`: takes git's changes as one role's work, and holds them against what it may write. */
import { Refusal, WrongCall } from '../../core/errors';
import type { ReviewRequest } from '../../core/family';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import type { OperationContext } from '../../core/operation';
import { compareStrings, dirname, isInside } from '../../core/paths';
import type { Finding } from '../../core/rules/rule';
import { isIgnored } from '../../core/settings/settings';
import type { CsfRole } from '../api';
import { changesIn, noCommit, type Changes } from '../git/changes';
import { Repository, repositoryOf } from '../../core/repository';
import { foldersDeclaredBy } from '../model/folders';
import { boxByName, contextOf, rootAt, rootOfContext, rootsAmong, type Root } from '../model/root';
import { comparable, isSameText } from '../model/syntax/comparison';
import { appendOnly, writeForbidden } from '../rules/roles';
import { nameOf, roleSpelled } from '../upstream/roles';
import { reviewContext } from './contexts';
import { zoneOf, type Zone } from './permissions';
import { findingIn, type Scope } from './scope';

/** The roots of either version, in path order: deleting a context does not take its root out of the review. */
function rootsOf({ before, after, paths }: Changes, discovered: readonly string[], working: Files): Root[] {
  const isCandidate = (path: string): boolean =>
    boxByName(path) !== undefined && !path.includes('/node_modules/') && !isIgnored(working, path);
  const candidates = [...before.paths, ...paths, ...discovered].filter(isCandidate);
  const roots = [working, before.files, after.files].flatMap((files) => rootsAmong(files, candidates));
  return [...new Map(roots.map((root) => [root.folder, root])).values()].sort((a, b) =>
    compareStrings(a.folder, b.folder),
  );
}

function reviewOwnerInbox(scope: Scope): Finding[] {
  const { path, changes, role } = scope;
  const [was = [], is = []] = [changes.before, changes.after].map(({ files }) =>
    comparable(files.read(path)?.lines() ?? []),
  );
  const kept = is.reduce((count, line) => (line === was[count] ? count + 1 : count), 0);
  return role === 'owner' || kept === was.length ? [] : [findingIn(scope, appendOnly, 'owner', undefined)];
}

function reviewFile(scope: Scope, zone: Zone): Finding[] {
  if (zone.kind === 'context') return reviewContext(scope, zone.box);
  if (zone.kind === 'owner-inbox') return reviewOwnerInbox(scope);
  const [was, is] = [scope.changes.before, scope.changes.after].map(({ files }) => files.read(scope.path));
  if (was && is && isSameText(was.lines(), is.lines())) return [];
  return [
    findingIn(scope, writeForbidden, 'file', undefined, {
      what: zone.what,
      writer: nameOf(zone.writers.at(-1) ?? 'owner'),
    }),
  ];
}

function reviewChanges(
  role: CsfRole,
  changes: Changes,
  paths: readonly string[],
  roots: readonly Root[],
  working: Files,
): Finding[] {
  const { before, after } = changes;
  // The committed Dev context declares the folders, so that a role cannot grant itself one in the same change.
  const judges = roots.map((root) => {
    const committed = rootAt(before.files, root.folder);
    return { root, folders: foldersDeclaredBy(committed && contextOf(before.files, committed, 'dev'), working, root) };
  });
  const suspects = paths.flatMap((path) => {
    // In path order, the last root that holds a path is the deepest.
    const judge = judges.findLast(({ root }) => isInside(path, root.folder)) ?? judges[0];
    if (!judge) return [];
    const isContext = [before, after].some(({ files }) => rootOfContext(files, path));
    const zone = zoneOf(path, isContext ? boxByName(path) : undefined, judge.root.folder, judge.folders);
    return zone.kind === 'files' && zone.writers.includes(role)
      ? []
      : [{ zone, scope: { role, path, changes, working, ...judge } }];
  });
  for (const snapshot of [before, after]) snapshot.preload(suspects.map(({ scope }) => scope.path));
  return suspects.flatMap(({ scope, zone }) => reviewFile(scope, zone));
}

export async function review(request: ReviewRequest, call: OperationContext): Promise<Finding[]> {
  const { files, cwd } = call;
  const role = roleSpelled(request.role);
  if (!role)
    throw new WrongCall(
      t(
        `--as needs owner, cos or dev, not "${request.role}".`,
        `--as 只能是 owner、cos 或 dev，而不是“${request.role}”。`,
      ),
    );
  const tops = (request.paths.length > 0 ? request.paths : [cwd]).map((path) => {
    const top = repositoryOf(files, files.kind(path) === 'directory' ? path : dirname(path));
    if (top === undefined) throw noCommit(path);
    return top;
  });
  const isNamed = (path: string): boolean =>
    request.paths.length === 0 || request.paths.some((named) => isInside(path, named));
  const findings: Finding[][] = [];
  try {
    for (const top of new Set(tops)) {
      const changes = changesIn(new Repository(top), files, request);
      const roots = rootsOf(changes, await call.discover(top), files);
      findings.push(reviewChanges(role, changes, changes.paths.filter(isNamed), roots, files));
    }
  } catch (error) {
    // With no answer from git there is no commit to compare with, and exit 1 would read as a finding.
    throw error instanceof Refusal && error.code === 'git-failed' ? new WrongCall(error.text) : error;
  }
  return findings.flat();
}
