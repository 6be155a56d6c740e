/** Finds the imports that the installed host would fail on. Our own build cannot, since it uses our SDK. */
import type * as TS from 'typescript';
import type { Files } from '../../../core/files/files';
import { t, type Text } from '../../../core/language';
import { join } from '../../../core/paths';
import { ts } from '../../../core/runtime/libraries';
import { exportsValue } from '../../edits/importer';
import { fileOfImport, targetOfImport } from '../../model/moduleFiles';
import { DEFINE_PROFILE, profileAt, type Profile } from '../../model/profile';
import { importedName, isHostModule, isRelative, namedImportsOf } from '../../model/syntax/modules';
import { sourceAt, sourceOf } from '../../model/syntax/source';
import { GENERATIONS } from '../../upstream/generations';
import { refusedImportsOf } from '../../workspace/allowedImports';
import { hostGeneration } from '../../workspace/host';
import { placeOf } from '../../workspace/roots';
import { RunFailure } from '../failure';

function hostFileOf(files: Files, app: string, specifier: string, importer = app): string | undefined {
  if (isRelative(specifier)) return fileOfImport(files, targetOfImport(importer, specifier));
  return isHostModule(specifier) ? fileOfImport(files, join(app, specifier.slice('nbook/'.length))) : undefined;
}

/** The values that a module of the host exports. Undefined unless all of its source can be read. */
function exportedNames(files: Files, app: string, specifier: string): ReadonlySet<string> | undefined {
  const names = new Set<string>();
  const paths = new Set([hostFileOf(files, app, specifier)]);
  for (const path of paths) {
    const source = path === undefined ? undefined : sourceAt(files, path);
    if (!source?.isSound) return undefined;
    const { byName, stars, isCommonJs } = source.exports;
    if (isCommonJs) return undefined;
    for (const name of byName.keys()) names.add(name);
    for (const star of stars) paths.add(hostFileOf(files, app, star.text, path));
  }
  return names;
}

function failureAt(profile: Profile, node: TS.Node, text: Text): RunFailure {
  const { path, span } = profile.at(node);
  return new RunFailure('build-failed', text, { path, line: sourceOf(node).file.positionAt(span.start).line + 1 });
}

/** Fails for a name that our SDK has and the installed host's does not. Without the host's source, nothing is known. */
export function checkHostExports(files: Files, path: string): void {
  const { app } = placeOf(files, path);
  const installed = hostGeneration(files, app);
  const profile = installed && profileAt(files, path);
  if (!profile || !exportedNames(files, app, GENERATIONS[installed].definitionModule)?.has(DEFINE_PROFILE)) return;
  const { marker, module: styleModule } = GENERATIONS[profile.style];
  const lacksStyle = files.kind(join(app, marker)) !== 'file';
  for (const reference of profile.everyImport) {
    const module = reference.specifier.text;
    const exported = lacksStyle && module === styleModule ? new Set() : exportedNames(files, app, module);
    for (const element of (exported && namedImportsOf(reference)?.elements) ?? []) {
      const name = importedName(element).text;
      if (ts.isTypeOnlyImportDeclaration(element) || !exportsValue(module, name) || exported?.has(name)) continue;
      const text = t(
        `The installed NeuroBook does not export ${name} from "${module}". Remove the import, or update NeuroBook.`,
        `已安装的 NeuroBook 没有从“${module}”导出 ${name}。请删除该导入，或更新 NeuroBook。`,
      );
      throw failureAt(profile, element, text);
    }
  }
}

/** Fails for an import that the installed host refuses to compile, or does not export. */
export function checkHostImports(files: Files, path: string): void {
  const place = placeOf(files, path);
  const installed = hostGeneration(files, place.app);
  const profile = installed && GENERATIONS[installed].allowedImports && profileAt(files, path);
  const [refused] = profile ? refusedImportsOf(files, profile, place) : [];
  if (!profile || !refused) return checkHostExports(files, path);
  const { text } = refused.specifier;
  throw failureAt(
    profile,
    refused.specifier,
    t(
      `The installed NeuroBook refuses to compile an import of "${text}".`,
      `已安装的 NeuroBook 拒绝编译对“${text}”的导入。`,
    ),
  );
}
