import type { ProfilePreview } from '../../../../server/src/protocol';
import { button, foldable, h, type Child } from '../dom';
import { failureBox } from '../header';
import { lineDiff, type DiffLine } from '../lineDiff';
import type { PanelState } from '../messages';
import { count, say, send } from '../page';
import { promptText } from '../promptText';

const CONTEXT_LINES = 2;
const SIGNS = { same: ' ', removed: '−', added: '+' };

function lineOf({ kind, pieces }: DiffLine): Child {
  const content = pieces.map(({ text, isChanged }) =>
    isChanged ? h(kind === 'added' ? 'ins' : 'del', {}, text) : text,
  );
  return h('div', { class: `line ${kind}` }, h('span', { class: 'sign' }, SIGNS[kind]), h('span', {}, content));
}

/** Draws one run of the diff. A long unchanged run is folded, except for the lines next to a change. */
function runOf(lines: readonly DiffLine[], index: number, runs: readonly unknown[]): Child {
  const start = index === 0 ? 0 : CONTEXT_LINES;
  const end = lines.length - (index === runs.length - 1 ? 0 : CONTEXT_LINES);
  if (lines[0]?.kind !== 'same' || end - start < 3) return lines.map(lineOf);
  const summary = say(`${count(end - start)} unchanged lines`, `${count(end - start)} 行未改动`);
  return [
    lines.slice(0, start).map(lineOf),
    foldable(`unchanged-${index}`, {}, summary, lines.slice(start, end).map(lineOf)),
    lines.slice(end).map(lineOf),
  ];
}

function toolChanges(before: ProfilePreview, after: ProfilePreview): Child {
  const onlyIn = (one: ProfilePreview, other: ProfilePreview, kind: 'added' | 'removed'): Child[] =>
    one.tools
      .filter(({ key, executable }) => executable && !other.tools.some((each) => each.key === key && each.executable))
      .map(({ key }) => h('li', { class: kind }, h('code', {}, `${SIGNS[kind]} ${key}`)));
  const changes = [...onlyIn(after, before, 'added'), ...onlyIn(before, after, 'removed')];
  const label = h('span', { class: 'muted' }, say('Tools', '工具'));
  return changes.length > 0 && h('div', { class: 'row' }, label, h('ul', { class: 'chips' }, changes));
}

/** The tab that compares the override's prompt with the prompt of the system version. */
export function diffTab(preview: ProfilePreview, system: PanelState['system']): Child {
  if (system?.failure) {
    const note = say('This is the system version, with the same inputs.', '这是系统版本在相同输入下的结果。');
    return failureBox('system-failure', system.failure, h('p', { class: 'muted' }, note));
  }
  if (!system?.preview) return h('p', { class: 'blank' }, say('Rendering the system version…', '正在渲染系统版本…'));
  const runs = lineDiff(promptText(system.preview), promptText(preview));
  const total = (kind: DiffLine['kind']): number => runs.flat().filter((line) => line.kind === kind).length;
  const added = total('added');
  const removed = total('removed');
  const growth = preview.tokens - system.preview.tokens;
  const signed = `${growth < 0 ? '−' : '+'}${count(Math.abs(growth))}`;
  return [
    h(
      'div',
      { class: 'row' },
      h('b', { class: 'plus' }, `+${count(added)}`),
      h('b', { class: 'minus' }, `−${count(removed)}`),
      h('span', { class: 'muted' }, say(`lines, ${signed} tokens`, `行，${signed} token`)),
      button(
        { id: 'compare-sources', class: 'link end' },
        () => send({ kind: 'compareSources' }),
        say('Compare the sources', '比较源文件'),
      ),
    ),
    toolChanges(system.preview, preview),
    added + removed === 0
      ? h(
          'p',
          { class: 'blank' },
          say(
            'With these inputs, the prompt is the same as that of the system version.',
            '在当前输入下，提示词与系统版本完全相同。',
          ),
        )
      : h('div', { class: 'diff' }, runs.map(runOf)),
  ];
}
