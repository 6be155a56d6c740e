/** Renames a profile: its key, its file, its tests and snapshots, and what names it. */
import type { Files } from '../../../core/files/files';
import type { Renaming } from '../../../core/files/renaming';
import { listOf, t, type Text } from '../../../core/language';
import { basename, child, dirname, join } from '../../../core/paths';
import { setString } from '../../edits/code';
import type { FileEdit } from '../../edits/fileEdit';
import { fileOfImport, targetOfImport } from '../../model/moduleFiles';
import { profileAt, type Profile } from '../../model/profile';
import { isRelative } from '../../model/syntax/modules';
import { sourceOf } from '../../model/syntax/source';
import { stringOf, valueAt } from '../../model/values';
import { snapshotFolderOf, testFileOf } from '../../testing/paths';
import { NEW_KEY } from '../../upstream/definition';
import { BUILTIN_ROLES } from '../../workspace/builtins';
import { profileInEffect, profilePathsAround, profilesByKey, systemProfile } from '../../workspace/catalog';
import { DATA_FOLDER, placeOf, stemOf, type Place } from '../../workspace/roots';
import { projectNames } from '../../workspace/targets';
import { refuseBrokenFiles } from './field';
import { cannotRename, configsOf, jsonHolding, propertiesAt, renameJsonKey, setJsonString, shownPath } from './json';

/** The key paths at which a config's value is a profile's key. */
const KEY_VALUES = [
  ['agent', 'defaultProfileKey'],
  ['agent', 'defaultProfileKey', '*'],
  ['agent', 'profileRuntimeDefaults', 'summarizer', 'profileKey'],
  ['agent', 'profiles', '*', 'runtime', 'summarizer', 'profileKey'],
];

function refuseKeys(files: Files, place: Place, key: string, newKey: string): void {
  const isBuiltin = (each: string): boolean =>
    BUILTIN_ROLES.has(each) || systemProfile(files, place, each) !== undefined;
  if (place.source !== 'loose' && isBuiltin(key)) {
    throw cannotRename(
      t(
        `"${key}" is a builtin, which NeuroBook finds by that key. Make a new profile instead.`,
        `“${key}”是内置 Profile，NeuroBook 按该 key 查找它。请改为新建一个 Profile。`,
      ),
    );
  }
  if (!NEW_KEY.test(newKey)) {
    throw cannotRename(
      t(
        `"${newKey}" is no valid key. Use A-Z, a-z, 0-9, ".", "_" and "-", and begin with a letter or a digit.`,
        `“${newKey}”不是有效的 key。请使用 A-Z、a-z、0-9、“.”、“_”和“-”，并以字母或数字开头。`,
      ),
    );
  }
  const isInRoot = place.root !== undefined && profilesByKey(files, place.root).has(newKey);
  if (!isInRoot && !isBuiltin(newKey) && !profileInEffect(files, place, newKey)) return;
  throw cannotRename(t(`another profile has the key "${newKey}".`, `已有其他 Profile 使用 key“${newKey}”。`));
}

function movesOf(files: Files, from: string, to: string): Renaming['moves'] {
  const companions = [(path: string): string => path, testFileOf, snapshotFolderOf];
  const moves = companions
    .map((pathFor) => ({ from: pathFor(from), to: pathFor(to) }))
    .filter((move) => move.from !== move.to && files.kind(move.from));
  // A change of case is checked in the listing, since some file systems find `Critic` when only `critic` is there.
  const taken = moves.find((move) => {
    const isOtherCase = move.from.toLowerCase() === move.to.toLowerCase();
    return isOtherCase
      ? files.list(dirname(move.to)).some(({ name }) => name === basename(move.to))
      : files.kind(move.to);
  });
  if (!taken) return moves;
  const shown = shownPath(files, taken.to);
  throw cannotRename(t(`${shown} already exists.`, `${shown} 已存在。`));
}

/** The edits in profiles and helpers that import the renamed file, or name its key as their summarizer. */
function editsInCode(files: Files, renamed: Profile, newKey: string): FileEdit[] {
  const oldStem = stemOf(renamed.path);
  return profilePathsAround(files, renamed.path)
    .flatMap((path) => profileAt(files, path) ?? [])
    .flatMap((profile) => {
      const imports = profile.everyImport
        .map(({ specifier }) => specifier)
        .filter((each) => isRelative(each.text) && basename(each.text).startsWith(`${oldStem}.profile`))
        .filter((each) => fileOfImport(files, targetOfImport(sourceOf(each).path, each.text)) === renamed.path);
      const summarizer = valueAt(profile.definition, 'runtimeDefaults', 'summarizer', 'profileKey');
      return [
        ...imports.map((specifier) => {
          const stemAt = specifier.text.lastIndexOf('/') + 1;
          const text = specifier.text.slice(0, stemAt) + newKey + specifier.text.slice(stemAt + oldStem.length);
          return setString(profile, specifier, text);
        }),
        ...(summarizer && stringOf(summarizer) === renamed.key ? [setString(profile, summarizer.node, newKey)] : []),
      ];
    });
}

function editsInConfig(files: Files, path: string, key: string, newKey: string): FileEdit[] {
  const root = jsonHolding(files, path, key);
  const values = KEY_VALUES.flatMap((keys) => propertiesAt(root, keys)).filter(({ value }) => value.value === key);
  return [
    ...renameJsonKey(files, { path, root }, ['agent', 'profiles', key], newKey),
    ...values.map(({ value }) => setJsonString(path, value, newKey)),
  ];
}

/** Asks the user to rename the home folder. We do not move it: it holds their files, and the host may be using it. */
function homeNotice(files: Files, place: Place, key: string, newKey: string): Text | undefined {
  const holders = [DATA_FOLDER, ...projectNames(files, place)];
  const homes = holders.map((holder) => child(join(place.workspace, holder, 'agents'), key));
  const found = homes.filter((home) => files.kind(home) === 'directory').map((home) => shownPath(files, home));
  if (found.length === 0) return undefined;
  const { en, zh } = listOf(found);
  return t(
    `The home folder keeps the old key: ${en}. Rename it to "${newKey}", or NeuroBook starts a new one.`,
    `home 目录仍使用旧 key：${zh}。请将其改名为“${newKey}”，否则 NeuroBook 会新建一个。`,
  );
}

/** Plans the rename of a profile. Throws a `Refusal` unless all of it can be done. */
export function renameProfile(files: Files, profile: Profile, newKey: string): Renaming {
  refuseBrokenFiles(files, profile);
  const { key, path } = profile;
  const written = profile.manifest('key')?.value.node;
  if (key === undefined || !written) {
    throw cannotRename(t("the manifest's key is not written out as a string.", 'manifest 的 key 没有直接写成字符串。'));
  }
  if (newKey === key) return { edits: [], moves: [] };
  const place = placeOf(files, path);
  refuseKeys(files, place, key, newKey);
  const newPath = child(dirname(path), newKey + basename(path).slice(stemOf(path).length));
  const edits = [
    setString(profile, written, newKey),
    ...editsInCode(files, profile, newKey),
    ...configsOf(files, path).flatMap((config) => editsInConfig(files, config, key, newKey)),
  ];
  return { edits, moves: movesOf(files, path, newPath), notice: homeNotice(files, place, key, newKey) };
}
