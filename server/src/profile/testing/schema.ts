/** The schema of `STEM.profile.test.json`. */
import { Type, type Static } from '@sinclair/typebox';
import { described, oneOf } from '../../core/json/schema';

export const TEST_FILE_VERSION = 1;

const closed = { additionalProperties: false };
const text = Type.String({ minLength: 1 });

const EXPECTATIONS = Type.Partial(
  Type.Object({
    contains: Type.Array(
      text,
      described('Texts that the system prompt or a message must hold.', '系统提示词或某条消息中必须出现的文本。'),
    ),
    omits: Type.Array(
      text,
      described(
        'Texts that neither the system prompt nor any message may hold.',
        '系统提示词和所有消息中都不得出现的文本。',
      ),
    ),
    maxTokens: Type.Integer({
      minimum: 0,
      ...described('The most tokens that the prompt may have, by estimate.', '提示词的 token 上限（按估算）。'),
    }),
    tools: Type.Array(text, described('Exactly the tools that may be executed.', '可执行工具的完整集合。')),
    snapshot: Type.Boolean(
      described(
        'Compare the prompt with `__snapshots__/STEM/NAME.md`.',
        '把提示词与 `__snapshots__/STEM/NAME.md` 比较。',
      ),
    ),
  }),
  { ...closed, ...described('What must hold. Give at least one.', '必须满足的条件，至少写一项。') },
);

const TEST_INPUTS = Type.Partial(
  Type.Object({
    initial: Type.Unknown(described('`ctx.initial`. A sample by default.', '`ctx.initial`，默认为示例值。')),
    payload: Type.Unknown(
      described('`ctx.invocation.payload`, or "sample".', '`ctx.invocation.payload`，或写 "sample"。'),
    ),
    settings: Type.Object(
      {},
      described(
        "Values laid over the form's defaults. Stored settings are not read.",
        '覆盖在表单默认值之上的值。不读取已保存的设置。',
      ),
    ),
    vars: Type.Unknown(
      described(
        'Variables by path, or an array with one such object for each turn.',
        '以路径为键的变量，或每轮一项的数组。',
      ),
    ),
    clientState: Type.Object({}, described("The browser's state.", '浏览器端的状态。')),
    message: Type.String(described("The user's message.", '用户的消息。')),
    mode: oneOf(['normal', 'plan', 'discuss'], described("The session's mode.", '会话模式。')),
    turn: Type.Integer({
      minimum: 1,
      ...described('Render this many turns, and test the last.', '渲染这么多轮，并测试最后一轮。'),
    }),
    project: Type.String(described('The project, as NAME or workspace/NAME.', '项目，写作 NAME 或 workspace/NAME。')),
  }),
);

export const TEST = Type.Object(
  {
    name: Type.String({
      minLength: 1,
      ...described('Unique in this file. It also names the snapshot.', '在本文件中唯一，也用作快照的文件名。'),
    }),
    ...TEST_INPUTS.properties,
    expect: EXPECTATIONS,
  },
  closed,
);

export const TEST_FILE = Type.Object(
  {
    $schema: Type.Optional(Type.String()),
    version: Type.Literal(TEST_FILE_VERSION, described('The version of this format.', '本格式的版本。')),
    tests: Type.Array(TEST, described('The tests of the profile beside this file.', '同目录下同名 Profile 的测试。')),
  },
  closed,
);

export type ProfileTest = Static<typeof TEST>;
export type Expectations = ProfileTest['expect'];
