import { Type, type Static, type TString } from '@sinclair/typebox';
import { query } from '../../core/files/files';
import { described } from '../../core/json/schema';
import { sectionIn } from '../../core/settings/settings';
import { Cast } from '../upstream/roles';

export const DEFAULTS = { codeDirs: ['dev', 'src'], docDirs: ['doc', 'docs'], extraRoles: ['写作者'], maxActive: 10 };

const name = (options: object = {}): TString => Type.String({ minLength: 1, ...options });

export const SETTINGS = Type.Partial(
  Type.Object(
    {
      codeDirs: Type.Array(
        name(),
        described(
          'The folders that only Dev may write. By default the code spans on lines of the Dev context that hold [读写] and 代码目录; with none, dev and src.',
          '只有 Dev 可以写入的代码目录。默认取 Dev 上下文中同时含“[读写]”和“代码目录”的行里的行内代码；没有则为 dev 和 src。',
        ),
      ),
      docDirs: Type.Array(name(), {
        ...described('The folders of design documents, which Dev may not write.', '设计文档目录，Dev 不可写入。'),
        default: DEFAULTS.docDirs,
      }),
      rawDirs: Type.Array(
        name(),
        described(
          'The folders of raw business material, which Dev never touches. By default the code spans that end in / on lines of the Dev context that hold [禁止].',
          '原始业务材料目录，Dev 不得接触（隔断原则）。默认取 Dev 上下文中含“[禁止]”的行里以 / 结尾的行内代码。',
        ),
      ),
      sessionsDir: name(
        described("CoS's log folder. By default sessions in the root.", 'CoS 的日志目录。默认为根目录下的 sessions。'),
      ),
      devLogDir: name(
        described(
          "Dev's log folder. By default log in the first of codeDirs.",
          'Dev 的日志目录。默认为 codeDirs 第一项下的 log。',
        ),
      ),
      extraRoles: Type.Array(name(), {
        ...described('Further names that a header may use.', '标题行中还可以使用的其他角色名。'),
        default: DEFAULTS.extraRoles,
      }),
      maxActive: Type.Integer({
        ...described('How many active entries an inbox may hold.', '每个收件箱的活跃条目上限。'),
        minimum: 0,
        default: DEFAULTS.maxActive,
      }),
    },
    { additionalProperties: false, ...described('CSF contexts and inboxes.', 'CSF 上下文与收件箱。') },
  ),
);

/** The settings that govern a root's folder, and the folder of their file. */
export const settingsOf = query((files, folder): { folder: string | undefined; values: Static<typeof SETTINGS> } =>
  sectionIn(files, folder, 'csf', SETTINGS),
);

export const castOf = query(
  (files, folder) => new Cast(settingsOf(files, folder).values.extraRoles ?? DEFAULTS.extraRoles),
);

export const limitOf = query((files, folder) => settingsOf(files, folder).values.maxActive ?? DEFAULTS.maxActive);
