/** A workspace, and the commands with which a release is made to store each kind of file in it. */
import iconv from 'iconv-lite';

const context = (title: string) => `# ${title}\n\n## §收件箱\n`;

export const INPUTS = {
  'agent-contracts.json': `{
  // Every setting of the first release.
  "version": 1,
  "rules": { "csf/ready-to-sweep": "off" },
  "ignore": ["archive/**"],
  "overrides": [{ "files": ["faulty/**"], "rules": { "csf/sentinel-unclosed": "warning" } }],
  "profile": {},
  "devcodex": {},
  "csf": { "maxActive": 12, "extraRoles": ["校对"], "codeDirs": ["src"], "docDirs": ["docs"], "rawDirs": ["raw"] }
}
`,
  'archive/cos-context.md': '## §收件箱\n\n<!-- @MSG:1 -->\n',
  'bare/dev-context.md': '# 开发者\n\n## §A 角色\n',
  'csf/cos-context.md': context('参谋长'),
  'csf/dev-context.md': context('开发者'),
  'faulty/cos-context.md': `${context('参谋长')}\n<!-- @MSG:4 -->\nassign-Dev→CoS / 没有结尾\n内容：缺少结束哨兵。\n`,
  'legacy/cos-context.md': iconv.encode(context('参谋长').replaceAll('\n', '\r\n'), 'gb18030'),
  '.devcodex/layout.json': '{ "version": 1, "mode": "workspace-namespace" }\n',
  '.devcodex/workspace/profile/config.json': '{ "mode": "dev", "agent": "codex" }\n',
  '.devcodex/workspace/profile/README.md': `# Profile

> Profile 档位：\`profile-lite\`。

| 文件 | 说明 | 必须 |
| --- | --- | --- |
| \`01-项目信息.md\` | 项目是什么 | 是 |
| \`02-架构约束.md\` | 模块的边界 | 是 |
| \`03-代码风格.md\` | 写法 | 是 |
`,
  '.devcodex/workspace/profile/01-项目信息.md': '# 项目信息\n\n图书借阅。\n',
  '.devcodex/workspace/profile/02-架构约束.md': '# 架构约束\n\n页面不直接访问数据库。\n',
  '.devcodex/workspace/profile/03-代码风格.md': '# 代码风格\n\n函数名用动词。\n',
  '.devcodex/api/profile/config.json': '{ "mode": "prod" }\n',
  'api/package.json': '{ "name": "api", "version": "1.0.0" }\n',
};

export const STORING_CALLS = [
  'init profile critic',
  'profile compile critic --no-host',
  'plan --project api --intent fix --change source-code',
  'load --project api README.md config.json 01-项目信息.md 02-架构约束.md 03-代码风格.md',
  'inbox send --root csf --as cos --subject 导出改为分页 --body 每页两百行。',
  'inbox reply dev:1 --root csf --as dev --verdict ok --text 已完成。 --close',
  'inbox close dev:1 --root csf --as cos',
  'inbox sweep --root csf --as dev',
  'inbox send --root csf --as cos --subject 补上索引 --body 按借阅日期。',
  'inbox send --root legacy --as dev --subject 旧编码的文件 --body 含四字节的𠮷和欧元符号€。',
  'check faulty --baseline baseline.json --update-baseline',
];
