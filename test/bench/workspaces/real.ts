import * as fs from 'node:fs';
import { Discovery } from '../../../server/src/core/checking/discovery';
import { FileStore } from '../../../server/src/core/files/fileStore';
import { canonical, relative } from '../../../server/src/core/paths';
import { registry } from '../../../server/src/service';
import type { Sample } from './sample';

export type RealFiles = Partial<Record<'profile' | 'devcodex' | 'csf', Sample>>;

/** The files of each family in a folder. They are measured in a copy, so that no tool writes to the folder or reads its configuration. */
export async function realFiles(written: string): Promise<RealFiles> {
  const folder = canonical(written);
  const store = new FileStore({ folders: [folder] });
  if (store.kind(folder) !== 'directory') throw new Error(`${written} is not a folder.`);
  const { paths } = await new Discovery(registry, store).walk([folder]);
  const samples = registry.families.flatMap((family) => {
    const ours = paths.filter(
      (path) =>
        registry.familiesOf(path).includes(family) &&
        registry.checkersOf(path).some((checker) => checker.subjectsOf(store, path).length > 0),
    );
    const files = Object.fromEntries(ours.map((path) => [relative(folder, path), fs.readFileSync(path, 'utf8')]));
    return ours.length > 0 ? [[family.id, { files, checked: ours.length }]] : [];
  });
  if (samples.length === 0) throw new Error(`${written} holds no profile, DevCodex project or CSF root.`);
  return Object.fromEntries(samples);
}
