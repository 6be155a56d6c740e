import { command, CONTAINER, notInPalette, onNode, t, view, type Contribution } from './contribution';

const PROJECTS = 'agentContracts.devcodexProjects';
const PLAN = 'agentContracts.plan';
const RECEIPTS = 'agentContracts.receipts';

const id = (verb: string): string => `agentContracts.devcodex.${verb}`;

/** The commands of a node, each with the tag that says it can run. Those with an icon also stand in the node's row. */
const ON_NODES = [
  { verb: 'loadSelected', tag: 'load', title: t('Load Selected', '加载所选文件'), icon: 'cloud-download' },
  { verb: 'planAgain', tag: 'plan', title: t('Plan Again', '重新生成计划'), icon: 'refresh' },
  { verb: 'unblockPlan', tag: 'fix', title: t('Apply Quick Fix', '应用快速修复'), icon: 'lightbulb' },
  { verb: 'removeOwnPlans', tag: 'clear', title: t('Remove Own Plans', '删除本工具的计划'), icon: 'trash' },
  { verb: 'comparePlans', tag: 'compare', title: t('Compare with Previous', '与上一个计划比较') },
  { verb: 'copyBinding', tag: 'binding', title: t('Copy Binding', '复制绑定') },
  { verb: 'openSource', tag: 'source', title: t('Open Source', '打开来源文件') },
  { verb: 'revealInStateFile', tag: 'stateFile', title: t('Reveal in State File', '在状态文件中显示') },
];

/** Commands of the palette that a node offers too, in its row. */
const ALSO_ON_NODES = [
  { verb: 'showEffectiveConfig', tag: 'project' },
  { verb: 'showTruthMatrix', tag: 'project' },
  { verb: 'newPlan', tag: 'newPlan' },
  { verb: 'compareWithBase', tag: 'layers' },
  { verb: 'overrideInProject', tag: 'inherited' },
  { verb: 'resumeTask', tag: 'task' },
];

const NODE_MENU = [
  ...ON_NODES.map(({ verb, tag, icon }) => ({ verb, tag, isInline: icon !== undefined })),
  ...ALSO_ON_NODES.map((item) => ({ ...item, isInline: true })),
];

export const devcodexContext: Contribution = {
  views: {
    [CONTAINER]: [
      view('devcodex', PROJECTS, t('DevCodex Projects', 'DevCodex 项目'), 'layers'),
      view('devcodex', PLAN, t('Plan', '计划'), 'map'),
      view('devcodex', RECEIPTS, t('Receipts', '回执'), 'verified'),
    ],
  },
  viewsWelcome: [
    {
      view: PROJECTS,
      contents: t(
        `A DevCodex profile holds the facts that an agent needs about a project.\n[Create a DevCodex Profile](command:${id('init')})`,
        `DevCodex Profile 保存 Agent 需要了解的项目事实。\n[创建 DevCodex Profile](command:${id('init')})`,
      ),
    },
    {
      view: PLAN,
      contents: t(
        `A plan names the least of a DevCodex profile that a task must read.\n[New Plan](command:${id('newPlan')})`,
        `计划列出一项任务至少需要读取的 DevCodex Profile 文件。\n[新建计划](command:${id('newPlan')})`,
      ),
    },
    {
      view: RECEIPTS,
      contents: t(
        'A receipt shows what an agent read, and whether that still holds. One appears after a DevCodex session or a new plan.',
        '回执记录 Agent 读取了什么，以及这些内容是否仍然有效。运行 DevCodex 会话或新建计划后，回执会显示在这里。',
      ),
    },
  ],
  commands: [
    command(id('newPlan'), t('New Plan…', '新建计划…'), 'add'),
    command(id('resumeTask'), t('Resume DevCodex Task…', '继续 DevCodex 任务…'), 'debug-continue'),
    command(id('clearOwnReceipts'), t('Clear Own Receipts', '清除本工具的回执'), 'clear-all'),
    ...ON_NODES.map(({ verb, title, icon }) => command(id(verb), title, icon)),
  ],
  menus: {
    commandPalette: notInPalette(...ON_NODES.map(({ verb }) => id(verb))),
    'view/title': [
      { command: id('init'), when: `view == ${PROJECTS}`, group: 'navigation' },
      { command: id('newPlan'), when: `view == ${PLAN}`, group: 'navigation' },
      { command: id('clearOwnReceipts'), when: `view == ${RECEIPTS}`, group: 'navigation' },
    ],
    'view/item/context': NODE_MENU.flatMap((item, index) => {
      const when = [PROJECTS, PLAN, RECEIPTS].map((each) => onNode(each, item.tag)).join(' || ');
      const groups = item.isInline ? ['inline', 'devcodex'] : ['devcodex'];
      return groups.map((group) => ({ command: id(item.verb), when, group: `${group}@${index}` }));
    }),
  },
};
