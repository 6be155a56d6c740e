/** Which package a line is about. It is the root's, unless the line stands in a section about a member of a monorepo. */
import { basename, dirname, relative } from '../../../core/paths';
import { UNVERIFIABLE, type Verdict } from '../claim';
import { titlesOf, type Page, type ProseLine } from '../page/page';
import type { Manifest } from './manifests';
import type { Repository } from './repository';

/** The first member that a text names, by its package's name or its folder. */
function memberNamedIn(repository: Repository, text: string): Manifest | undefined {
  const words = new Set(text.toLowerCase().match(/[\w@][\w@./-]*\w/g));
  if (words.size === 0) return undefined;
  return repository.members.find(({ path, name }) => {
    const folder = relative(repository.root ?? '', dirname(path));
    const names = [name?.text ?? '', folder, basename(folder)];
    return names.some((each) => words.has(each.toLowerCase()) && !repository.isNamed(each));
  });
}

function memberAt({ packageNames }: Page, line: ProseLine, repository: Repository): Manifest | undefined {
  const name = packageNames.get(line.section)?.findLast((each) => each.line.index < line.index);
  const texts = [name?.value.text ?? '', line.leadIn, ...titlesOf(line.section)];
  return texts.flatMap((text) => memberNamedIn(repository, text) ?? [])[0];
}

/** What the root's manifest says of a line, or else the member's. */
export function judgedByManifest<Result extends Verdict>(
  page: Page,
  line: ProseLine,
  repository: Repository,
  judge: (manifest: Manifest) => Result | undefined,
): Result | Verdict {
  const own = repository.manifest && judge(repository.manifest);
  const member = own?.status === 'aligned' ? undefined : memberAt(page, line, repository);
  return (member ? judge(member) : own) ?? UNVERIFIABLE;
}
