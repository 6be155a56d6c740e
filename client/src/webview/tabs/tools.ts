import { t, type ProfilePreview } from '../../../../server/src/protocol';
import { h, table, type Child } from '../dom';
import { say, sayText } from '../page';

const SCOPES = { global: t('global', '全局'), project: t('project', '项目') };

function chips(items: readonly Child[]): Child {
  return h(
    'ul',
    { class: 'chips' },
    items.map((item) => h('li', {}, h('code', {}, item))),
  );
}

function group(title: string, note: string, content: Child): Child {
  return h('section', { class: 'group' }, h('h2', {}, title), h('p', { class: 'muted' }, note), content);
}

/** The tab for what the agent has besides its prompt: tools, result schema, skills and home files. */
export function toolsTab({ tools, reportResultSchema, skills, home }: ProfilePreview): Child {
  const keys = (executable: boolean): string[] =>
    tools.flatMap((tool) => (tool.executable === executable ? tool.key : []));
  return [
    group(
      say('Tools', '工具'),
      keys(true).length > 0
        ? say(
            'The model sees these and may run them. Their descriptions are not in the token count.',
            '模型可以看到并调用这些工具。工具说明不计入 token 数。',
          )
        : say('The model may run no tool.', '模型不能调用任何工具。'),
      chips(keys(true)),
    ),
    keys(false).length > 0 &&
      group(
        say('Seen, but not executable', '可见但不可调用'),
        say('They are bound, and toolKeys leaves them out.', '已绑定，但不在 toolKeys 中。'),
        chips(keys(false)),
      ),
    reportResultSchema &&
      group(
        'report_result',
        say('The arguments with which the agent ends its run.', 'Agent 结束运行时提交的参数。'),
        h('pre', { class: 'card text' }, JSON.stringify(reportResultSchema, undefined, 2)),
      ),
    skills.length > 0 && group(say('Skills', 'Skill'), say('In ctx.skills.', '即 ctx.skills。'), chips(skills)),
    home.length > 0 &&
      group(
        'Home',
        say('A dry run on a copy. Your files were not touched.', '在副本上试运行，不会改动你的文件。'),
        table(
          [say('Scope', '范围'), say('Callback', '回调'), say('Wrote', '写入的文件')],
          home.map(({ scope, action, written }) => [
            sayText(SCOPES[scope]),
            action === 'none' ? '—' : h('code', {}, action),
            written.map((path) => h('div', {}, h('code', {}, path))),
          ]),
        ),
      ),
  ];
}
