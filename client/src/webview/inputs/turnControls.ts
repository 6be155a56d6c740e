import type { ProfileAgentMode } from '../../../../server/src/protocol';
import { button, h, icon, type Child } from '../dom';
import type { PanelState } from '../messages';
import { say } from '../page';
import { dropDown } from './controls';
import type { Inputs } from './inputs';

const MODES: readonly ProfileAgentMode[] = ['normal', 'plan', 'discuss'];

/** The inputs that are always in view: the turn, the mode and the project. */
export function turnControls({ profile }: PanelState, inputs: Inputs): Child {
  const { turn = 1, mode = 'normal', project } = inputs.values;
  const choose: Inputs['set'] = (change) => inputs.set(change, { pause: 0 });
  // At turn 1 the button is only marked as disabled: a really disabled one would drop the keyboard's focus.
  const step = (name: 'previous' | 'next', title: string, to: number): Child =>
    button(
      { id: `${name}-turn`, class: 'icon', title, 'aria-label': title, 'aria-disabled': String(to < 1) },
      () => to >= 1 && choose({ turn: to === 1 ? undefined : to }),
      icon(name),
    );
  const modes = MODES.map((value) => ({ value, label: value }));
  const projects = [
    { value: undefined, label: say('none', '无') },
    ...profile.projects.map((value) => ({ value, label: value })),
  ];
  const menu = (id: string, label: string, control: Child): Child =>
    h('span', { class: 'menu' }, h('label', { for: id }, label), control);
  return [
    h(
      'div',
      { class: 'stepper', role: 'group' },
      step('previous', say('Previous turn', '上一轮'), turn - 1),
      h('span', {}, say(`Turn ${turn}`, `第 ${turn} 轮`)),
      step('next', say('Next turn', '下一轮'), turn + 1),
    ),
    menu(
      'mode',
      say('Mode', '模式'),
      dropDown('mode', modes, mode, (value) => choose({ mode: value === 'normal' ? undefined : value })),
    ),
    (profile.projects.length > 0 || project !== undefined) &&
      menu(
        'project',
        say('Project', '项目'),
        dropDown('project', projects, project, (value) => choose({ project: value })),
      ),
  ];
}
