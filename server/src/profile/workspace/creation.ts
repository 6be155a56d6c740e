/** Where a new profile goes, and why it may not be made. */
import { Refusal } from '../../core/errors';
import type { Files } from '../../core/files/files';
import { t } from '../../core/language';
import { child, join, relative } from '../../core/paths';
import { NEW_KEY } from '../upstream/definition';
import { BUILTIN_ROLES } from './builtins';
import { profilesByKey, systemProfile } from './catalog';
import type { Installation } from './roots';
import type { ProfileSummary } from './summary';

export function alreadyExists(key: string, file: string): Refusal {
  return new Refusal(
    'exists',
    t(
      `${file} exists, so no profile "${key}" was made. Edit that file, or choose another key.`,
      `${file} 已存在，未创建 Profile“${key}”。请直接编辑该文件，或换一个 key。`,
    ),
  );
}

/** Where the profile of a key goes, and the system file that an override copies. Throws the first refusal. */
export function planCreation(
  files: Files,
  cwd: string,
  installation: Installation,
  { key, override }: { readonly key: string; readonly override?: boolean },
): { readonly path: string; readonly original?: ProfileSummary } {
  if (!NEW_KEY.test(key)) {
    throw new Refusal(
      'invalid-key',
      t(
        `"${key}" cannot be a key. Use letters, digits, ".", "_" and "-", and begin with a letter or a digit.`,
        `“${key}”不能用作 key。只能使用英文字母、数字、“.”、“_”和“-”，并以字母或数字开头。`,
      ),
    );
  }
  const { userRoot, systemRoot } = installation;
  const original = systemProfile(files, installation, key);
  const path =
    override && original ? join(userRoot, relative(systemRoot, original.path)) : child(userRoot, `${key}.profile.tsx`);
  const taken = files.kind(path) ? path : profilesByKey(files, userRoot).get(key)?.[0]?.path;
  if (taken !== undefined) throw alreadyExists(key, relative(cwd, taken));
  if (!override && (original || BUILTIN_ROLES.has(key))) {
    throw new Refusal(
      'builtin-key',
      t(
        `"${key}" is the key of a builtin, which a new profile would replace. Choose another key, or override the builtin.`,
        `“${key}”是内置 Profile 的 key，新文件会取代它。请换一个 key，或改为覆盖该内置 Profile。`,
      ),
    ).withFlags('--override');
  }
  if (override && !original) {
    const root = relative(cwd, systemRoot);
    throw new Refusal(
      'profile-not-found',
      t(
        `No system profile in ${root} has the key "${key}". If NeuroBook is installed elsewhere, set profile.appRoot in agent-contracts.json.`,
        `${root} 中没有 key 为“${key}”的系统 Profile。如果 NeuroBook 安装在别处，请在 agent-contracts.json 中设置 profile.appRoot。`,
      ),
    );
  }
  return { path, original };
}
