/** For each family, a small workspace whose one error has a safe fix. The tests of all doors share them. */

export interface OneFault {
  readonly files: Readonly<Record<string, string>>;
  /** The faulty file, the text at the finding, and the file's text after the fix. */
  readonly file: string;
  readonly at: string;
  readonly fixed: string;
  readonly rule: string;
}

function oneFault(
  rule: string,
  file: string,
  at: string,
  mended: string,
  write: (part: string) => string,
  others = {},
): OneFault {
  return { rule, file, at, fixed: write(mended), files: { ...others, [file]: write(at) } };
}

export const CSF_FAULT = oneFault(
  'csf/sentinel-mismatch',
  'team/cos-context.md',
  '<!-- @/MSG:2 -->',
  '<!-- @/MSG:1 -->',
  (closer) => `# 上下文\n\n## §收件箱\n\n<!-- @MSG:1 -->\nassign-Dev→CoS / 请确认\n内容：接口命名。\n${closer}\n`,
);

/** `CSF_FAULT` blocks writing, so it cannot be suppressed. This one can. */
export const SUPPRESSIBLE_CSF_FAULT = oneFault('csf/wrong-inbox', CSF_FAULT.file, 'CoS→Dev', 'Dev→CoS', (route) =>
  CSF_FAULT.fixed.replace('Dev→CoS', route),
);

export const DEVCODEX_FAULT = oneFault(
  'devcodex/config-value',
  '.devcodex/profile/config.json',
  '"mode": "DEV"',
  '"mode": "dev"',
  (property) => `{ "_comment": "😀 订单", ${property} }\n`,
  {
    '.devcodex/profile/README.md': '# Profile\n\n> Profile 档位：`profile-lite`。\n',
    '.devcodex/profile/01-项目信息.md': '# 项目信息\n\n一个订单服务。\n',
    '.devcodex/profile/02-架构约束.md': '# 架构约束\n\n路由不得直接访问数据库。\n',
    '.devcodex/profile/03-代码风格.md': '# 代码风格\n\n两个空格缩进。\n',
  },
);

export const PROFILE_FAULT = oneFault(
  'profile/tool-binding',
  'workspace/.nbook/agent/profiles/critic.profile.tsx',
  'builtin.result.main,',
  'builtin.result.main(),',
  (tool) => `/** @jsxImportSource nbook/profile-sdk */
import { ProfilePrompt, System, Type, builtin, defineAgentProfile, toolset } from "nbook/profile-sdk";

export const profileManifest = { key: "critic", name: "Critic" } as const;
export const InitialSchema = Type.Object({});

export default defineAgentProfile({
    manifest: profileManifest,
    initialSchema: InitialSchema,
    tools: toolset(${tool} builtin.file.read),
    context() {
        return <ProfilePrompt><System>Review the chapter.</System></ProfilePrompt>;
    },
});
`,
);

export const FAULTS = [DEVCODEX_FAULT, CSF_FAULT, PROFILE_FAULT];
export const ALL_FAULTY_FILES: Record<string, string> = Object.assign({}, ...FAULTS.map(({ files }) => files));
