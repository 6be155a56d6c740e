import { Type, type TObject, type TSchema } from '@sinclair/typebox';
import { described } from '../json/schema';
import { SEVERITIES, type RuleInfo } from '../rules/rule';
import { LIKELY_ENCODINGS } from '../text/encoding';

export const LEVELS = ['off', ...SEVERITIES] as const;
export type Level = (typeof LEVELS)[number];

const CLOSED = { additionalProperties: false };

/** The schema of `agent-contracts.json`. */
export function settingsSchema(rules: readonly RuleInfo[], sections: Readonly<Record<string, TObject>>): TObject {
  const choices = LEVELS.map((level) => Type.Literal(level));
  const levelOf = ({ summary, severity }: RuleInfo): TSchema =>
    Type.Union(choices, { ...described(summary.en, summary.zh), default: severity });
  const levels = Type.Partial(
    Type.Object(Object.fromEntries(rules.map((rule) => [rule.id, levelOf(rule)])), {
      ...CLOSED,
      ...described('The severity of each rule, or "off".', '各规则的严重级别，或用 "off" 关闭。'),
    }),
  );
  const globs = (en: string, zh: string): TSchema => Type.Array(Type.String({ minLength: 1 }), described(en, zh));
  const encoding = Type.String({
    examples: LIKELY_ENCODINGS,
    ...described(
      'The encoding of files that have no byte-order mark. UTF-8 by default.',
      '不带 BOM 的文件所用的编码。默认为 UTF-8。',
    ),
  });
  const override = Type.Object(
    {
      files: globs('Globs, relative to this file.', '相对于本文件的 glob。'),
      rules: Type.Optional(levels),
      encoding: Type.Optional(encoding),
    },
    CLOSED,
  );
  return Type.Partial(
    Type.Object(
      {
        $schema: Type.String(),
        version: Type.Literal(1, described('The version of this format.', '本格式的版本。')),
        rules: levels,
        encoding,
        ignore: globs(
          'Files and folders to skip: globs, relative to this file.',
          '要跳过的文件和目录：相对于本文件的 glob。',
        ),
        overrides: Type.Array(
          override,
          described(
            'Other severities, or another encoding, for some files. A later item wins.',
            '为部分文件另设严重级别或编码。靠后的条目优先。',
          ),
        ),
        ...sections,
      },
      CLOSED,
    ),
  );
}
