import { command, CONTAINER, notInPalette, onNode, t, view, type Contribution } from './contribution';

const PLAN = 'agentContracts.plan';
const RECEIPTS = 'agentContracts.receipts';

const id = (verb: string): string => `agentContracts.devcodex.${verb}`;

/** The commands of a node, each with the tag that says it can run. Those with an icon also stand in the node's row. */
const ON_NODES = [
  { verb: 'loadSelected', tag: 'load', title: t('Load Selected', '加载所选文件'), icon: 'cloud-download' },
  { verb: 'planAgain', tag: 'plan', title: t('Plan Again', '重新生成计划'), icon: 'refresh' },
  { verb: 'unblockPlan', tag: 'fix', title: t('Apply Quick Fix', '应用快速修复'), icon: 'lightbulb' },
  { verb: 'comparePlans', tag: 'compare', title: t('Compare with Previous', '与上一个计划比较') },
  { verb: 'copyBinding', tag: 'binding', title: t('Copy Binding', '复制绑定') },
  { verb: 'openSource', tag: 'source', title: t('Open Source', '打开来源文件') },
  { verb: 'revealInStateFile', tag: 'stateFile', title: t('Reveal in State File', '在状态文件中显示') },
];

export const devcodexContext: Contribution = {
  views: {
    [CONTAINER]: [
      view('devcodex', PLAN, t('Plan', '计划'), 'map'),
      view('devcodex', RECEIPTS, t('Receipts', '回执'), 'verified'),
    ],
  },
  viewsWelcome: [
    {
      view: PLAN,
      contents: t(
        `A plan names the least of a DevCodex profile that a task must read. There is none here yet.\n[New Plan](command:${id('newPlan')})`,
        `计划列出一项任务至少需要读取的 DevCodex Profile 文件。这里还没有计划。\n[新建计划](command:${id('newPlan')})`,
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
    command(id('clearOwnReceipts'), t('Clear Own Receipts', '清除本工具的回执'), 'clear-all'),
    ...ON_NODES.map(({ verb, title, icon }) => command(id(verb), title, icon)),
  ],
  menus: {
    commandPalette: notInPalette(...ON_NODES.map(({ verb }) => id(verb))),
    'view/title': [
      { command: id('newPlan'), when: `view == ${PLAN}`, group: 'navigation' },
      { command: id('clearOwnReceipts'), when: `view == ${RECEIPTS}`, group: 'navigation' },
    ],
    'view/item/context': ON_NODES.flatMap(({ verb, tag, icon }, index) => {
      const when = `${onNode(PLAN, tag)} || ${onNode(RECEIPTS, tag)}`;
      const groups = icon ? ['inline', 'devcodex'] : ['devcodex'];
      return groups.map((group) => ({ command: id(verb), when, group: `${group}@${index}` }));
    }),
  },
};
