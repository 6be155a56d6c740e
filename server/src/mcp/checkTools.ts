/** `check`, `fix`, `rules` and `explain`, as operations. The command line has richer commands of its own for them. */
import { Type, type Static, type TObject } from '@sinclair/typebox';
import {
  check,
  checkJson,
  explain,
  findRule,
  registry,
  ruleJson,
  validateInput,
  type Environment,
  type Operation,
  type Parameter,
} from '../service';
import { localize, t, WrongCall } from '../service/basics';

type Declaration<Input extends TObject = TObject> = Pick<
  Operation<Input>,
  'tool' | 'summary' | 'effect' | 'input' | 'parameters' | 'toolRequiresOneOf'
>;

export interface Tool {
  readonly operation: Declaration;
  run(input: unknown, environment: Environment): Promise<object>;
}

function defineTool<Input extends TObject>(
  operation: Declaration<Input>,
  run: (input: Static<Input>, environment: Environment) => Promise<object> | object,
): Tool {
  return {
    operation,
    run: async (input, environment) => {
      validateInput(operation, input);
      return run(input as Static<Input>, environment);
    },
  };
}

const paths = Type.Optional(Type.Array(Type.String()));
const PATHS: Parameter = {
  description: t('Files or folders. Default: the working directory.', '文件或目录。默认为工作目录。'),
  isPath: true,
};

export const CHECK_TOOLS: readonly Tool[] = [
  defineTool(
    {
      tool: 'check',
      summary: t(
        'Report what is wrong in NeuroBook profiles, .devcodex/ and CSF context files. Runs no workspace code.',
        '报告 NeuroBook Profile、.devcodex/ 和 CSF 上下文文件中的问题。不运行工作区代码。',
      ),
      effect: 'reads',
      input: Type.Object({
        paths,
        as: Type.Optional(Type.String()),
        staged: Type.Optional(Type.Boolean()),
        since: Type.Optional(Type.String()),
        root: Type.Optional(Type.String()),
      }),
      parameters: {
        paths: PATHS,
        as: {
          description: t(
            "Also hold git's changes against what this CSF role may write: owner, cos or dev.",
            '同时按此 CSF 角色的写权限检查 git 变更：owner、cos 或 dev。',
          ),
        },
        staged: { description: t('With "as": only the changes in the index.', '与 as 同用：只看暂存区的变更。') },
        since: { description: t('With "as": the commits after this ref.', '与 as 同用：检查此引用之后的提交。') },
        root: {
          description: t(
            'With "as": the CSF root that judges the paths which no root holds.',
            '与 as 同用：由此 CSF 根目录判定不属于任何根目录的路径。',
          ),
          isPath: true,
        },
      },
    },
    async ({ as: role, staged, since, root, ...request }, environment) => {
      if (role === undefined && (staged || since !== undefined || root !== undefined)) {
        throw new WrongCall(t('"staged", "since" and "root" need "as".', 'staged、since 和 root 需要与 as 一起使用。'));
      }
      const roleCheck = role === undefined ? undefined : { role, staged, since, root };
      return checkJson(await check({ ...request, roleCheck }, environment), environment.cwd, environment.language);
    },
  ),
  defineTool(
    {
      tool: 'fix',
      summary: t(
        'Apply the safe fixes to the files, and report the findings that remain.',
        '对文件应用安全修复，并报告剩余的问题。',
      ),
      effect: 'removes',
      input: Type.Object({ paths, unsafe: Type.Optional(Type.Boolean()) }),
      parameters: {
        paths: PATHS,
        unsafe: { description: t('Also apply fixes that may change the meaning.', '同时应用可能改变原意的修复。') },
      },
    },
    async ({ unsafe, ...request }, environment) =>
      checkJson(
        await check({ ...request, fix: unsafe ? 'unsafe' : 'safe' }, environment),
        environment.cwd,
        environment.language,
      ),
  ),
  defineTool(
    {
      tool: 'rules',
      summary: t('List every rule, with its severity and a line on what it finds.', '列出所有规则及其严重程度和简述。'),
      effect: 'reads',
      input: Type.Object({}),
      parameters: {},
    },
    (_, { language }) => ({ rules: [...registry.rules.values()].map((rule) => ruleJson(rule, language)) }),
  ),
  defineTool(
    {
      tool: 'explain',
      summary: t('Explain a rule, with a failing and a passing example.', '解释一条规则，并给出正反示例。'),
      effect: 'reads',
      input: Type.Object({ rule: Type.String() }),
      parameters: { rule: { description: t('Its id, such as csf/wrong-inbox.', '规则 ID，例如 csf/wrong-inbox。') } },
    },
    ({ rule: id }, { language }) => {
      const rule = findRule(registry.rules, id);
      return { ...ruleJson(rule, language), markdown: localize(explain(rule), language) };
    },
  ),
];
