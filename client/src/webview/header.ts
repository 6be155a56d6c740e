/** The top of the panel: whose prompt it is, whether it is current, and what went wrong. */
import { t, type Text } from '../../../server/src/protocol';
import { button, h, icon, type Child } from './dom';
import type { PanelFailure, PanelRequest, PanelState } from './messages';
import { say, sayText, send, sourceLink } from './page';

const SOURCES = { user: t('user', '用户'), system: t('system', '系统'), loose: t('loose', '独立文件') };

const FAILURES: Readonly<Record<string, Text>> = {
  'build-failed': t('The profile does not build', 'Profile 构建失败'),
  'load-failed': t('The profile does not load', 'Profile 加载失败'),
  'render-failed': t('The prompt does not render', '提示词渲染失败'),
  'invalid-input': t('An input does not fit', '输入不符合要求'),
  gone: t('The file is gone', '文件已不存在'),
  timeout: t('The profile took too long', 'Profile 运行超时'),
};

export function titleRow({ profile, preview, failure }: PanelState): Child {
  const action = (id: string, name: Parameters<typeof icon>[0], title: string, request: PanelRequest): Child =>
    button(
      { id, class: 'icon', title, 'aria-label': title, disabled: request.kind === 'copy' && !preview },
      () => send(request),
      icon(name),
    );
  return h(
    'div',
    { class: 'title-row' },
    h(
      'div',
      { class: 'identity' },
      h('h1', {}, preview?.name ?? profile.name),
      h('code', { class: 'muted' }, preview?.key ?? profile.key),
      h('span', { class: 'chip' }, profile.overrides ? say('override', '覆盖') : sayText(SOURCES[profile.source])),
    ),
    button(
      { id: 'save-test', class: 'link', disabled: !preview || failure !== undefined },
      () => send({ kind: 'saveAsTest' }),
      say('Save as Test', '保存为测试'),
    ),
    action('copy-text', 'copy', say('Copy as text', '复制为文本'), { kind: 'copy', format: 'text' }),
    action('copy-json', 'braces', say('Copy as JSON', '复制为 JSON'), { kind: 'copy', format: 'json' }),
    action('refresh', 'refresh', say('Render again', '重新渲染'), { kind: 'refresh' }),
  );
}

export function failureBox(id: string, { code, message, origin }: PanelFailure, ...more: Child[]): Child {
  const title = sayText(FAILURES[code] ?? t('No preview', '无法预览'));
  return h(
    'div',
    { class: 'notice failure', role: 'alert' },
    h('div', { class: 'row' }, h('strong', {}, title), origin && sourceLink(id, origin)),
    h('pre', {}, message),
    more,
  );
}

/** The notices that say why the preview may differ from what NeuroBook would send. */
export function caveats({ profile, replaces, isEdited, notReloaded }: PanelState): Child {
  const notice = (...content: Child[]): Child => h('p', { class: 'notice caveat', role: 'status' }, content);
  const isBuiltin = profile.source === 'system';
  const name = profile.path.slice(profile.path.lastIndexOf('/') + 1);
  return [
    replaces !== undefined &&
      notice(
        isBuiltin
          ? say('This is now the builtin, because your override is gone.', '覆盖文件已不存在，现在显示的是内置版本。')
          : say(`This is now ${name}, because ${replaces} is gone.`, `${replaces} 已不存在，现在显示的是 ${name}。`),
      ),
    profile.shadowedBy !== null &&
      notice(
        say('Not in effect: your override replaces this builtin. ', '未生效：此内置 Profile 已被你的覆盖文件取代。'),
        button(
          { id: 'override', class: 'link' },
          () => send({ kind: 'previewOverride' }),
          say('Preview the override', '预览覆盖文件'),
        ),
      ),
    notReloaded &&
      notice(
        say(
          'Out of date: a file has changed on the disk, and the editor still has its earlier text. ',
          '已过期：有文件在磁盘上发生了变化，而编辑器中仍是旧内容。',
        ),
        button({ id: 'reload', class: 'link' }, () => send({ kind: 'reload' }), say('Reload it', '重新加载')),
      ),
    isEdited &&
      notice(
        say('Out of date: your latest edits are rendered when you save. ', '已过期：保存后才会渲染最新的修改。'),
        button({ id: 'render-now', class: 'link' }, () => send({ kind: 'refresh' }), say('Render now', '立即渲染')),
      ),
  ];
}
