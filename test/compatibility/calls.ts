/** What a program written against a release asks. Each is made in the workspace of `inputs.ts`. */

export const CALLS = [
  'check',
  'check no-such-path',
  'check --baseline baseline.json',
  'rules',
  'explain csf/wrong-inbox',
  'profile status',
  'profile check critic',
  'profile compile critic --no-host',
  'profile preview critic',
  'profile new second',
  'config --project api',
  'config --project api --truth',
  'receipts',
  'plan --project api',
  'plan --project api --intent fix --change source-code',
  'load --project api 01-项目信息.md',
  'inbox list --root csf',
  'inbox brief --root csf',
  'inbox send --root csf --as dev --subject 提问 --body 用哪个接口？',
  'inbox hold cos:1 --root csf --as cos',
  'inbox hold cos:1 --root csf --as cos --release',
  'inbox reply cos:1 --root csf --as cos --verdict ok --text 用新的。 --close',
  'inbox close cos:1 --root csf --as dev',
  'inbox sweep --root csf --as cos',
  'inbox close cos:9 --root csf --as dev',
  'merge csf/cos-context.md csf/cos-context.md csf/cos-context.md',
  'init csf another',
  'check csf --fix',
];

/** Our own LSP requests, without their `agentContracts/`. */
export function requestsIn(root: string): [string, object][] {
  const project = { home: root, name: 'api' };
  const baseConfig = `${root}/.devcodex/workspace/profile/config.json`;
  const profile = `${root}/workspace/.nbook/agent/profiles/critic.profile.tsx`;
  const lookups = {
    rules: undefined,
    'csf.roots': undefined,
    'csf.entries': { root: `${root}/csf`, action: 'reply' },
    'devcodex.projects': {},
    'devcodex.users': { home: root, file: 'config.json' },
    'devcodex.baseItem': { path: baseConfig, position: { line: 0, character: 4 } },
    'devcodex.inherited': project,
    'devcodex.planChoices': undefined,
    'devcodex.planPreview': { cwd: root, input: { project: 'api', intent: 'fix' }, alternatives: [['config']] },
    'devcodex.receiptLine': baseConfig,
    'devcodex.homesWithOwnReceipts': undefined,
    'profile.list': undefined,
    'profile.at': { path: profile },
    'profile.keyProblem': { cwd: root, key: 'no key' },
  };
  const documents = {
    rule: 'csf/wrong-inbox',
    config: JSON.stringify(project),
    truth: JSON.stringify(project),
    'devcodex-plan': '{}',
    'profile-review': profile,
  };
  const operations = {
    'inbox list': { root: 'csf' },
    'inbox add': { file: `${root}/bare/dev-context.md` },
    'devcodex override': { project: 'api', file: '03-代码风格.md' },
    'receipts clear': {},
    'plan unblock': { project: 'api', file: 'README.md' },
    'inbox review': { as: 'dev', root: 'csf' },
  };
  const views = ['profiles', 'plan', 'receipts', 'inbox'];
  return [
    ...views.map((view) => ['tree', { view: `agentContracts.${view}` }]),
    ...Object.entries(lookups).map(([name, argument]) => ['lookup', { name, argument }]),
    ...Object.entries(documents).map(([kind, argument]) => ['document', { kind, argument }]),
    ...Object.entries(operations).map(([name, input]) => ['run', { name, input, cwd: root }]),
  ] as [string, object][];
}
