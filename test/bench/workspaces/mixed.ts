/** Workspaces with all three families, and with other people's files. */
import { csfRoots } from './csf';
import { devcodexProject, devcodexWorkspace } from './devcodex';
import { PROFILE_ROOT, profiles, profileSource } from './profiles';
import { below, times, together, type Sample } from './sample';

export const LONG_PROFILE = `${PROFILE_ROOT}/long.profile.tsx`;
export const LONG_INBOX = 'desk/team0/dev-context.md';

/** The two files that are typed in: a profile of 40 KB and an inbox of 200 entries. */
function edited(): Sample {
  const inbox = csfRoots(1, 200);
  return together(
    { files: { [LONG_PROFILE]: profileSource('long', 40) }, checked: 1 },
    { ...inbox, files: below('desk', inbox.files) },
  );
}

export const twentyFiles = () => together(edited(), devcodexProject(), profiles(6));

export const twoThousandFiles = () => together(edited(), devcodexWorkspace(400), csfRoots(70), profiles(105));

/** Empty files, 20 to a folder, four levels down. */
export function unrelatedFiles(count: number): Sample {
  const endings = ['ts', 'tsx', 'js', 'json', 'md', 'py', 'png'];
  const name = (index: number) =>
    `vendor/package${Math.floor(index / 2000)}/part${Math.floor(index / 200)}/module${Math.floor(index / 20)}/file${index}.${endings[index % endings.length]}`;
  return { files: Object.fromEntries(times(count, (index) => [name(index), ''])), checked: 0 };
}
