import { Type } from '@sinclair/typebox';
import type { Files } from '../../core/files/files';
import { described } from '../../core/json/schema';
import { canonical } from '../../core/paths';
import { sectionIn } from '../../core/settings/settings';

const DEFAULT_TIMEOUT_SECONDS = 10;

/** The section `profile` of `agent-contracts.json`. */
export const PROFILE_SETTINGS = Type.Object(
  {
    appRoot: Type.Optional(
      Type.String({
        minLength: 1,
        ...described(
          "NeuroBook's program folder, when it is installed apart from your data. Relative to this file.",
          'NeuroBook 的程序目录，用于程序与数据分开安装的情况。相对于本文件。',
        ),
      }),
    ),
    timeoutSeconds: Type.Optional(
      Type.Number({
        exclusiveMinimum: 0,
        default: DEFAULT_TIMEOUT_SECONDS,
        ...described(
          'How long a profile may run in Check, Compile or Preview.',
          '检查、编译或预览时，Profile 最多可以运行多少秒。',
        ),
      }),
    ),
  },
  { additionalProperties: false },
);

export interface ProfileSettings {
  /** The program's folder, as a canonical path. */
  readonly appRoot: string | undefined;
  readonly timeoutSeconds: number;
  /** The folder of the settings file. */
  readonly folder: string | undefined;
}

export function profileSettingsIn(files: Files, start: string): ProfileSettings {
  const { folder, values } = sectionIn(files, start, 'profile', PROFILE_SETTINGS);
  const appRoot = values.appRoot === undefined ? undefined : canonical(values.appRoot.replaceAll('\\', '/'), folder);
  return { appRoot, timeoutSeconds: values.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS, folder };
}
