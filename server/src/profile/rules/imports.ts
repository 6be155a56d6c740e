/** What a profile imports. */
import type * as TS from 'typescript';
import { listOf, t } from '../../core/language';
import { didYouMean, nearest } from '../../core/nearest';
import { defineRule, safe, unsafe } from '../../core/rules/rule';
import { ts } from '../../core/runtime/libraries';
import { removeEntry, setString } from '../edits/code';
import { replace, type FileEdit } from '../edits/fileEdit';
import { exportsValue } from '../edits/importer';
import { fileOfImport, targetOfImport } from '../model/moduleFiles';
import type { Profile } from '../model/profile';
import {
  importedName,
  isHostModule,
  isRelative,
  isTypeBoxModule,
  namedImportsOf,
  type ModuleReference,
} from '../model/syntax/modules';
import { accessedName, accessOn } from '../model/syntax/nodes';
import { sourceOf } from '../model/syntax/source';
import { DSL_MODULE, MODULES, SDK_MODULE, WRITING_MODULE } from '../upstream/modules';
import { allowedImportsOf, refusedImportsOf } from '../workspace/allowedImports';
import { hostAllowedImports } from '../workspace/host';
import { soundProfile } from './checkers';
import { edited, example, USER_ROOT } from './examples';
import { changeTo, isVouched, NEAREST_NAME_FIX } from './rule';

const SDK_MODULES = [SDK_MODULE, WRITING_MODULE];
/** The types that the SDK of every host exports. */
const SDK_TYPES = ['Static', 'TSchema', 'ProfilePrepareContext', 'ProfileHomeFacade', 'ReadyProjectSessionRef'];

const HOUSE_RULES = { top: 'import {rules} from "./house-rules";', prompt: '<System>{rules}</System>' };

export const unresolvedImport = defineRule({
  id: 'profile/unresolved-import',
  severity: 'error',
  summary: t('A relative import names no file.', '相对导入找不到对应的文件。'),
  explanation: t(
    'The path is tried as written, with the usual endings, as a folder with an `index` file, and with `.js` read as `.ts` or `.tsx`.',
    '会依次尝试原样路径、补上常见扩展名、作为含 `index` 文件的目录，以及把 `.js` 视为 `.ts` 或 `.tsx`。',
  ),
  messages: {
    found: t(
      'There is no file for "{specifier}", so the profile does not compile. Correct the path, or add the file.',
      '找不到“{specifier}”对应的文件，Profile 无法编译。请更正路径或添加该文件。',
    ),
  },
  example: example(edited('house-rules', 'rules', HOUSE_RULES), HOUSE_RULES, () => ({
    [`${USER_ROOT}/house-rules.ts`]: 'export const rules = "Be brief.";\n',
  })),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    for (const { specifier } of subject.profile.everyImport) {
      if (
        isRelative(specifier.text) &&
        !fileOfImport(subject.files, targetOfImport(sourceOf(specifier).path, specifier.text))
      )
        report({ ...profile.at(specifier), message: 'found', values: { specifier: specifier.text } });
    }
  },
});

/** The SDK module that exports every name which this import takes from TypeBox or the host. */
function sdkModuleFor(reference: ModuleReference): string | undefined {
  const { specifier, node } = reference;
  const reexported =
    ts.isExportDeclaration(node) && node.exportClause && ts.isNamedExports(node.exportClause)
      ? node.exportClause
      : undefined;
  const braces = namedImportsOf(reference);
  const names = (reexported ?? braces)?.elements.map((element) => importedName(element).text);
  if (!names || braces?.parent.name || !(isHostModule(specifier.text) || isTypeBoxModule(specifier.text)))
    return undefined;
  return SDK_MODULES.find((module) =>
    names.every((name) => exportsValue(module, name) || (module === SDK_MODULE && SDK_TYPES.includes(name))),
  );
}

/** Whether a file imports one name both here and from the SDK, and so means two different things by it. */
function isKeptApart(reference: ModuleReference, module: string): boolean {
  const namesOf = (each: ModuleReference): string[] =>
    namedImportsOf(each)?.elements.map((element) => importedName(element).text) ?? [];
  const fromSdk = sourceOf(reference.node)
    .imports.filter(({ specifier }) => specifier.text === module)
    .flatMap(namesOf);
  return namesOf(reference).some((name) => fromSdk.includes(name));
}

export const forbiddenImport = defineRule({
  id: 'profile/forbidden-import',
  severity: 'warning',
  summary: t('An import that the SDK host refuses.', 'SDK 宿主不允许的导入。'),
  explanation: t(
    'The host of `nbook/profile-sdk` compiles a profile only if it imports nothing but that module, `nbook/profile-sdk/writing`, Node builtins, `bun` and files inside its root. Imports of types count too. Where the installed host allows more, as a fork may, its own list counts. Silent for a file in the legacy style, unless that host is installed.',
    '使用 `nbook/profile-sdk` 的宿主只允许导入该模块、`nbook/profile-sdk/writing`、Node 内置模块、`bun` 以及根目录内的文件，类型导入也不例外。已安装的宿主（如某个分支版本）允许更多模块时，以它自己的列表为准。旧式写法的文件只在安装了该宿主时才报告。',
  ),
  messages: {
    moved: t(
      'NeuroBook refuses to compile an import of "{specifier}". Import the same names from "{module}".',
      'NeuroBook 拒绝编译对“{specifier}”的导入。请改从“{module}”导入同样的名称。',
    ),
    module: t(
      'NeuroBook refuses to compile an import of "{specifier}". A profile may import only {allowed}, Node builtins, bun and its own files.',
      'NeuroBook 拒绝编译对“{specifier}”的导入。Profile 只能导入 {allowed}、Node 内置模块、bun 和自己的文件。',
    ),
    outside: t(
      '"{specifier}" lies outside the profile root, so NeuroBook refuses to compile it. Move that file into the root.',
      '“{specifier}”位于 Profile 根目录之外，NeuroBook 会拒绝编译。请把该文件移入根目录。',
    ),
  },
  fix: {
    safety: 'safe',
    description: t(
      'Import from the SDK, if it exports every name imported.',
      '若 SDK 导出了全部所需名称，则改从 SDK 导入。',
    ),
  },
  example: example(
    { top: 'import type {Static} from "typebox";' },
    { top: 'import type {Static} from "nbook/profile-sdk";' },
  ),
  on: soundProfile,
  check({ files, profile, place }, report) {
    for (const reference of refusedImportsOf(files, profile, place)) {
      const at = profile.at(reference.specifier);
      const specifier = reference.specifier.text;
      const module = sdkModuleFor(reference);
      if (module === undefined) {
        const allowed = listOf(allowedImportsOf(files, profile, place) ?? []);
        report({ ...at, message: isRelative(specifier) ? 'outside' : 'module', values: { specifier, allowed } });
        continue;
      }
      // Without the host's own list, the fix is unsafe for a module below the SDK: a fork may offer and accept it.
      const mayBeOfFork = specifier.startsWith(`${SDK_MODULE}/`) && !hostAllowedImports(files, place.app);
      const fix = (mayBeOfFork || isKeptApart(reference, module) ? unsafe : safe)(
        t(`Import from "${module}"`, `改从“${module}”导入`),
        setString(profile, reference.specifier, module),
      );
      report({ ...at, message: 'moved', values: { specifier, module }, fixes: [fix] });
    }
  },
});

/** Changes an imported name and its uses. The local name stays if it is an alias, or the new name is taken. */
function renameImport(profile: Profile, specifier: TS.ImportSpecifier, name: string): FileEdit[] {
  if (specifier.propertyName) return [replace(profile.span(specifier.propertyName), name)];
  const span = profile.span(specifier.name);
  const taken = sourceOf(specifier).topLevel.find(name)?.declaration;
  const takenBy = taken?.name && profile.resolve(taken.name);
  if (takenBy && (takenBy.kind !== 'sdk' || takenBy.name !== name))
    return [replace(span, `${name} as ${specifier.name.text}`)];
  const uses = (profile.bindingOf(specifier.name)?.references ?? []).map((use) =>
    replace(profile.span(use), ts.isShorthandPropertyAssignment(use.parent) ? `${use.text}: ${name}` : name),
  );
  return [...(taken ? removeEntry(profile, specifier) : [replace(span, name)]), ...uses];
}

interface Use {
  readonly name: TS.ModuleExportName | TS.StringLiteralLike;
  readonly places: readonly TS.Node[];
}

/** Each name that an import brings in, alone or in a namespace, with the places where it is used as a value. */
function usesOf(profile: Profile, { node }: ModuleReference): Use[] {
  const bindings = ts.isImportDeclaration(node) ? node.importClause?.namedBindings : undefined;
  const referencesOf = (name: TS.Node): TS.Identifier[] => profile.bindingOf(name)?.references ?? [];
  if (!bindings) return [];
  if (ts.isNamedImports(bindings)) {
    return bindings.elements.map((element) => ({ name: importedName(element), places: referencesOf(element.name) }));
  }
  return referencesOf(bindings.name).flatMap((reference) => {
    const access = accessOn(reference);
    const name = access && accessedName(access);
    return name && !ts.isJsxClosingElement(access.parent) ? [{ name, places: [access] }] : [];
  });
}

const GREETING = { prompt: '<AppendingSet><Message>Hello</Message></AppendingSet>' };

export const unknownExport = defineRule({
  id: 'profile/unknown-export',
  severity: 'warning',
  summary: t('An imported name does not exist in the SDK.', '导入的名称在 SDK 中不存在。'),
  explanation: t(
    'It applies to values from `nbook/profile-sdk` and `nbook/profile-sdk/writing`, and to tags from the legacy `profile-dsl`. Types are not checked. Silent when the source of the installed host holds the name.',
    '适用于从 `nbook/profile-sdk` 和 `nbook/profile-sdk/writing` 导入的值，以及从旧版 `profile-dsl` 导入的标签。不检查类型。已安装宿主的源码中含有该名称时不报告。',
  ),
  messages: {
    found: t(
      '"{module}" does not export {name}, so the profile does not compile. Correct the name.{hint}',
      '“{module}”没有导出 {name}，Profile 无法编译。请更正名称。{hint}',
    ),
    elsewhere: t(
      '"{module}" does not export {name}. Import it from "{other}".',
      '“{module}”没有导出 {name}。请改从“{other}”导入。',
    ),
  },
  fix: NEAREST_NAME_FIX,
  example: example(
    { top: 'import {Mesage} from "nbook/profile-sdk";', prompt: '<AppendingSet><Mesage>Hello</Mesage></AppendingSet>' },
    GREETING,
  ),
  on: soundProfile,
  check(subject, report) {
    const { profile } = subject;
    for (const reference of profile.everyImport) {
      const module = reference.specifier.text;
      if (module !== DSL_MODULE && !SDK_MODULES.includes(module)) continue;
      const counts = ({ parent }: TS.Node): boolean => module !== DSL_MODULE || ts.isJsxOpeningLikeElement(parent);
      for (const { name: node, places } of usesOf(profile, reference)) {
        const name = node.text;
        if (exportsValue(module, name) || !places.some(counts) || isVouched(subject, name)) continue;
        const other = SDK_MODULES.find((each) => exportsValue(each, name));
        if (other !== undefined && module !== DSL_MODULE) {
          report({ ...profile.at(node), message: 'elsewhere', values: { module, name, other } });
          continue;
        }
        const meant = nearest(name, MODULES[module]?.exports ?? []);
        const { parent } = node;
        const fix = ts.isImportSpecifier(parent)
          ? changeTo(name, meant, (to) => renameImport(profile, parent, to))
          : undefined;
        report({
          ...profile.at(node),
          message: 'found',
          values: { module, name, hint: didYouMean(meant) },
          fixes: [fix],
        });
      }
    }
  },
});
