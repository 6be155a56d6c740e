/** The preview page. The extension sends it whole states, and it draws the newest. */
import { tokenMeter } from './cost';
import { append, button, foldable, h, redraw, type Child } from './dom';
import { caveats, failureBox, titleRow } from './header';
import { InputForm } from './inputs/form';
import { Inputs } from './inputs/inputs';
import { turnControls } from './inputs/turnControls';
import type { PanelState } from './messages';
import { say, send } from './page';
import { Tabs } from './tabs';

const title = h('header');
const status = h('div', { class: 'status' });
const meter = h('div', { class: 'rendered' });
const controls = h('div', { class: 'controls' });
const inputsHeading = h('h2');
const form = new InputForm();
const tabs = new Tabs();

// In a wide panel the inputs have a column of their own.
const isWide = matchMedia('(min-width: 860px)').matches;
append(document.body, [
  title,
  status,
  meter,
  h('aside', {}, controls, foldable('inputs', { class: 'inputs', open: isWide }, inputsHeading, form.element)),
  h('main', { class: 'rendered' }, tabs.strip, tabs.panel),
]);

let state: PanelState | undefined;
let inputs: Inputs | undefined;

function statusOf({ failure, preview }: PanelState): Child {
  if (!failure) return !preview && h('p', { class: 'blank' }, say('Rendering…', '正在渲染…'));
  const old = say('Below is the last good render. It is out of date.', '下面是上一次成功渲染的结果，已过期。');
  return failureBox('failure-source', failure, preview && h('p', { class: 'muted' }, old));
}

function drawInputs(): void {
  if (!state || !inputs) return;
  const reset = (): void => {
    inputs?.reset();
    document.getElementById('inputs')?.focus();
  };
  redraw(inputsHeading, say('Inputs', '输入'));
  redraw(
    controls,
    turnControls(state, inputs),
    inputs.isEdited && button({ id: 'reset', class: 'link end' }, reset, say('Reset inputs', '重置输入')),
  );
  form.update(state, inputs);
}

function draw(next: PanelState): void {
  const previous = state;
  state = next;
  inputs ??= new Inputs(next.inputs, drawInputs);
  document.documentElement.lang = next.language;
  document.body.setAttribute('aria-busy', String(next.isBusy));
  document.body.classList.toggle('is-old', next.failure !== undefined);
  // A busy state has no new content to show, and redrawing would close an open menu.
  if (previous && next.isBusy) return;
  redraw(title, titleRow(next));
  redraw(status, statusOf(next), caveats(next));
  redraw(meter, next.preview && tokenMeter(next.preview, (id) => tabs.showPart(id)));
  drawInputs();
  tabs.update(next);
}

addEventListener('message', ({ data }: MessageEvent<PanelState>) => draw(data));
send({ kind: 'ready' });
