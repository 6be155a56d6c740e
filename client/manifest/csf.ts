import { command, CONTAINER, notInPalette, onNode, t, view, type Contribution } from './contribution';

const VIEW = 'agentContracts.inbox';
const id = (verb: string): string => `agentContracts.csf.${verb}`;
const IS_DRAFT = `${id('isDraft')} && resourceScheme == untitled`;

/** The commands that tree nodes offer. Each verb is also the tag of the nodes that offer it. */
const NODE_ACTIONS = [
  ...['send', 'reply', 'close', 'hold', 'release', 'sweep'],
  ...['tick', 'openBrief', 'acceptTask', 'rejectTask', 'doneTask'],
];

export const csf: Contribution = {
  views: { [CONTAINER]: [view('csf', VIEW, t('Inbox', '收件箱'), 'inbox')] },
  viewsWelcome: [
    {
      view: VIEW,
      contents: t(
        `CSF runs a project with two AI roles that talk through Markdown inboxes. This workspace has none yet.\n[Create a CSF Project](command:${id('init')})`,
        `在 CSF 项目中，两个 AI 角色通过 Markdown 收件箱沟通。此工作区还没有收件箱。\n[创建 CSF 项目](command:${id('init')})`,
      ),
    },
  ],
  commands: [
    command(id('compose'), t('Send Inbox Entry…', '发送收件箱条目…'), 'send'),
    command(id('send'), t('Send Here…', '发送到这里…'), 'send'),
    command(id('reply'), t('Reply to Inbox Entry…', '回馈收件箱条目…'), 'reply'),
    command(id('close'), t('Close Inbox Entry…', '闭环收件箱条目…'), 'check'),
    command(id('hold'), t('Hold Inbox Entry', '挂起收件箱条目'), 'debug-pause'),
    command(id('release'), t('Release Inbox Entry', '解除挂起收件箱条目'), 'debug-continue'),
    command(id('sweep'), t('Sweep Closed Entries…', '清理已闭环的条目…'), 'archive'),
    command(id('copyBrief'), t('Copy Inbox Brief', '复制收件箱简报'), 'copy'),
    command(id('checkChanges'), t('Check Changes as a Role…', '按角色检查改动…'), 'shield'),
    command(id('wrapUp'), t('Wrap Up…', '收尾…'), 'checklist'),
    command(id('doneTask'), t('Mark Task Done…', '完成任务并求验…'), 'check'),
    command(id('acceptTask'), t('Accept Task…', '验收任务…'), 'thumbsup'),
    command(id('rejectTask'), t('Reject Task…', '退回任务…'), 'thumbsdown'),
    command(id('openBrief'), t('Open Task Brief', '打开任务书'), 'go-to-file'),
    command(id('tick'), t('Tick as Settled', '勾选为已处理'), 'check'),
    command(id('init'), t('Create a CSF Project…', '创建 CSF 项目…')),
    command(id('addInbox'), t('Add Inbox', '添加收件箱')),
    command(id('submitDraft'), t('Send This Draft', '发送此草稿'), 'send'),
  ],
  menus: {
    commandPalette: [
      ...notInPalette(id('send'), id('openBrief'), id('tick')),
      { command: id('addInbox'), when: 'resourceFilename =~ /context.*\\.md$/i' },
      { command: id('submitDraft'), when: IS_DRAFT },
    ],
    'view/title': ['compose', 'copyBrief', 'checkChanges', 'wrapUp'].map((verb, index) => ({
      command: id(verb),
      when: `view == ${VIEW}`,
      group: `navigation@${index}`,
    })),
    'view/item/context': ['inline', 'inbox'].flatMap((group) =>
      NODE_ACTIONS.map((verb, index) => ({ command: id(verb), when: onNode(VIEW, verb), group: `${group}@${index}` })),
    ),
    'editor/title': [{ command: id('submitDraft'), when: IS_DRAFT, group: 'navigation@0' }],
  },
  keybindings: [
    { command: id('submitDraft'), key: 'ctrl+enter', mac: 'cmd+enter', when: `${IS_DRAFT} && editorTextFocus` },
    { command: id('expandDraft'), key: 'shift+enter', when: `${id('isTyping')} && inQuickOpen` },
  ],
  configuration: {
    properties: {
      'agentContracts.csf.role': {
        type: 'string',
        enum: ['owner', 'cos', 'dev'],
        enumDescriptions: [
          t(
            "Sees both AI roles' turns, and is asked whom to act for.",
            '可看到两个 AI 角色各自的待办，操作时会询问以谁的名义。',
          ),
          t('The chief of staff.', '参谋长。'),
          t('The developer.', '开发者。'),
        ],
        default: 'owner',
        description: t(
          "The CSF role that this window acts as. The Inbox view's badge counts its turns, and for Owner its items too.",
          '此窗口所扮演的 CSF 角色。收件箱视图的角标统计轮到它的条目；对 Owner 还包括它的事项。',
        ),
      },
    },
  },
  grammars: [
    { scopeName: 'markdown.csf.injection', path: './syntaxes/csf.tmLanguage.json', injectTo: ['text.html.markdown'] },
  ],
  snippets: [{ language: 'markdown', path: './snippets/csf.json' }],
};
