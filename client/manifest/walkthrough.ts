import { ranKey, type Text } from '../../server/src/protocol';
import { t, type Contribution } from './contribution';

/** A step that shows `media/walkthrough/ID.md` and one button. It completes when its command runs, or on `done`. */
function step(
  id: string,
  title: Text,
  description: Text,
  button: Text,
  command: string,
  done = `onCommand:${command}`,
): object {
  return {
    id,
    title,
    description: t(
      `${description.en}\n[${button.en}](command:${command})`,
      `${description.zh}\n[${button.zh}](command:${command})`,
    ),
    media: { markdown: t(`media/walkthrough/${id}.md`, `media/walkthrough/${id}.zh-CN.md`) },
    completionEvents: [done],
  };
}

export const walkthrough: Contribution = {
  walkthroughs: [
    {
      id: 'gettingStarted',
      title: t('Get Started with Agent Contracts', 'Agent Contracts 入门'),
      description: t('Check, fix and preview the files that steer your agents.', '检查、修复和预览指挥 Agent 的文件。'),
      steps: [
        step(
          'findings',
          t('See what is wrong', '查看问题'),
          t(
            'Every file of ours is checked as you type, closed ones too.',
            '所有相关文件都会随输入即时检查，未打开的文件也不例外。',
          ),
          t('Try It on a Sample', '用示例试一试'),
          'agentContracts.openSample',
        ),
        step(
          'profiles',
          t('Write and preview a NeuroBook profile', '编写并预览 NeuroBook Profile'),
          t(
            'You get types and the real prompt, with no NeuroBook installed.',
            '无需安装 NeuroBook，即可获得类型提示并看到真实的提示词。',
          ),
          t('New Profile', '新建 Profile'),
          'agentContracts.profile.new',
          `onContext:${ranKey('profile new')}`,
        ),
        step(
          'devcodex',
          t('Start a DevCodex profile', '创建 DevCodex Profile'),
          t(
            'Write down what an agent must know, and see when the code makes it false.',
            '写下 Agent 必须了解的事实，并在代码使它过时时得到提示。',
          ),
          t('Create a DevCodex Profile', '创建 DevCodex Profile'),
          'agentContracts.devcodex.init',
          `onContext:${ranKey('init devcodex')}`,
        ),
        step(
          'inbox',
          t('Run a CSF inbox', '使用 CSF 收件箱'),
          t(
            'See whose turn it is, and send, reply and close from the side bar.',
            '一眼看出轮到谁，并在侧边栏中发送、回馈和闭环。',
          ),
          t('Create a CSF Project', '创建 CSF 项目'),
          'agentContracts.csf.init',
          `onContext:${ranKey('init csf')}`,
        ),
        step(
          'agents',
          t('Tell your agents of their mistakes', '让 Agent 当场知道自己的错误'),
          t(
            'With hooks, an agent that breaks one of these files hears of it in the same turn.',
            '装上 hook 后，Agent 一旦改坏这些文件，就会在同一轮对话中得到提示。',
          ),
          t('Set Up Agents', '设置 Agent'),
          'agentContracts.setUpAgents',
        ),
      ],
    },
  ],
};
