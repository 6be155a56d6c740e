/** The top of the panel: whose prompt it is, what it costs, and what went wrong. */
import { t, type ProfilePreview, type Text } from '../../../server/src/protocol';
import { button, h, icon, type Child } from './dom';
import type { PanelFailure, PanelRequest, PanelState } from './messages';
import { count, say, sayText, send, sourceLink, tokens } from './page';
import { partId, sectionsOf } from './sections';

const SOURCES = { user: t('user', '用户'), system: t('system', '系统'), loose: t('loose', '独立文件') };

const FAILURES: Readonly<Record<string, Text>> = {
  'build-failed': t('The profile does not build', 'Profile 构建失败'),
  'load-failed': t('The profile does not load', 'Profile 加载失败'),
  'render-failed': t('The prompt does not render', '提示词渲染失败'),
  'invalid-input': t('An input does not fit', '输入不符合要求'),
  timeout: t('The profile took too long', 'Profile 运行超时'),
};

export function titleRow({ profile, preview }: PanelState): Child {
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

/** The total, and a bar with one segment for each message. `showPart` scrolls to one. */
export function tokenMeter(preview: ProfilePreview, showPart: (id: string) => void): Child {
  const sections = sectionsOf(preview);
  const isExact = preview.tokenizer !== 'estimate';
  const share = (value: number): string => {
    const percent = Math.round((100 * value) / Math.max(1, preview.tokens));
    return percent === 0 && value > 0 ? '<1%' : `${percent}%`;
  };
  const segments = sections.flatMap((section) =>
    section.parts.map((part, index) => {
      const title = `${sayText(section.title)} · ${tokens(part.tokens)} · ${share(part.tokens)}\n${part.text.slice(0, 80)}`;
      // The legend and the prompt itself serve the keyboard, so the segments are no tab stops.
      const segment = button({ class: `in-${section.id}`, title, tabindex: -1 }, () =>
        showPart(partId(section, index)),
      );
      segment.style.flexGrow = String(part.tokens);
      return segment;
    }),
  );
  const legend = sections.map((section) =>
    button(
      { id: `legend-${section.id}`, class: `in-${section.id}`, disabled: section.parts.length === 0 },
      () => showPart(partId(section, 0)),
      h('span', { class: 'swatch' }),
      sayText(section.title),
      h('b', {}, count(section.tokens)),
      section.tokens > 0 && h('span', { class: 'muted' }, share(section.tokens)),
    ),
  );
  const hostOnly = preview.placeholders.map(({ name }) => name);
  return h(
    'div',
    { class: 'meter' },
    h(
      'div',
      { class: 'total' },
      h('span', { class: 'figure' }, isExact ? '' : '≈ ', count(preview.tokens)),
      say('tokens', 'token'),
      button(
        {
          id: 'tokenizer',
          class: 'link',
          title: isExact
            ? say('Estimate instead', '改用估算')
            : say('Count exactly, with the o200k tokenizer', '改用 o200k 分词器精确计数'),
        },
        () => send({ kind: 'toggleTokenizer' }),
        isExact ? say('counted with o200k', 'o200k 精确计数') : say('estimated', '估算值'),
      ),
      preview.hostOnlyLeftOut &&
        h(
          'span',
          { class: 'muted left-out', title: hostOnly.join('\n') },
          say(
            `without ${hostOnly.length} host-only ${hostOnly.length === 1 ? 'part' : 'parts'}`,
            `不含 ${hostOnly.length} 处由宿主生成的内容`,
          ),
        ),
    ),
    h('div', { class: 'bar', 'aria-hidden': 'true' }, segments),
    h('div', { class: 'legend' }, legend),
  );
}
