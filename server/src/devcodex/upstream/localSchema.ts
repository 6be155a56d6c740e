/** `config.local.json`: private connection data. */
import { Type, type TProperties, type TSchema } from '@sinclair/typebox';
import { asSchema, described } from '../../core/json/schema';
import { closed } from './configSchema';

/** The keys of `config.json` that the local file may not have, because the two are never merged. */
export const RESERVED_LOCAL_KEYS = ['mode', 'agent', 'pluginVersion'];

function strings(keys: string, en: string, zh: string): TProperties {
  const schema = Type.String(described(en, zh));
  return Object.fromEntries(keys.split(' ').map((key) => [key, schema]));
}

function mapOf(values: TSchema, en: string, zh: string): TSchema {
  return Type.Object({}, { additionalProperties: values, ...described(en, zh) });
}

const connection = closed(
  {
    ...strings('kind', 'The kind of service, such as `mongodb`.', '服务类型，如 `mongodb`。'),
    ...strings('description', 'What the connection is for.', '连接的用途。'),
    ...strings('host database schema username', 'Where, and as whom, to connect.', '连接的位置与身份。'),
    port: Type.Integer(described('The port.', '端口。')),
    readonly: Type.Boolean(described('Whether the agent may only read.', 'Agent 是否只能读取。')),
    ssl: Type.Boolean(described('Whether to connect over TLS.', '是否使用 TLS 连接。')),
    ...strings(
      'password token apiKey privateKey clientSecret signingKey connectionPassword connectionString',
      'A secret. Plain text is allowed, so keep this file out of git.',
      '敏感信息。允许明文，因此不要把此文件提交到 git。',
    ),
    ...strings(
      'hostEnv portEnv databaseEnv schemaEnv usernameEnv urlEnv passwordEnv tokenEnv apiKeyEnv privateKeyEnv clientSecretEnv signingKeyEnv connectionPasswordEnv keyEnv',
      'The name of the environment variable that holds the value.',
      '保存该值的环境变量名。',
    ),
    ...strings('secretRef', 'Where a secret store keeps the value.', '该值在密钥管理系统中的引用。'),
    options: Type.Object({}, described("Anything else, in the driver's own terms.", '驱动所需的其他选项。')),
  },
  described('One connection.', '一个连接。'),
);

const extension = closed(
  {
    ...strings('description', 'What the extension is for. Required.', '扩展的用途。必填。'),
    ...strings('kind', 'The kind of extension.', '扩展类型。'),
    refs: mapOf(
      Type.String(),
      'References, each named `secretRef` or ending in `Env`.',
      '引用；键名须为 `secretRef` 或以 `Env` 结尾。',
    ),
    config: Type.Object({}, described('Any values.', '任意配置值。')),
  },
  described('It needs a `description`, and `refs` or `config`.', '须有 `description`，以及 `refs` 或 `config`。'),
);

export const LOCAL_SCHEMA = asSchema(
  closed(
    {
      ...strings('$schema', 'A schema for other tools.', '供其他工具使用的 schema。'),
      notes: Type.Union([Type.String(), Type.Array(Type.String())], described('Free notes.', '备注。')),
      connections: mapOf(connection, 'Connections, by name.', '按名称列出的连接。'),
      extensions: mapOf(extension, 'Other private data, by namespace.', '按命名空间列出的其他本地数据。'),
    },
    {},
  ),
);
