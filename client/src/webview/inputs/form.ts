import type { ProfileSchemas } from '../../../../server/src/protocol';
import { h, redraw, type Child } from '../dom';
import type { PanelState } from '../messages';
import { say } from '../page';
import { checkBox, jsonBox, labelled, textBox } from './controls';
import type { Inputs } from './inputs';
import { objectFields, recordOf, schemaField, withKey, type Schema } from './schemaField';

function group(title: string, name: string, ...content: Child[]): Child {
  return h('fieldset', {}, h('legend', {}, title, h('code', { class: 'muted' }, name)), content);
}

/** The fields of the profile's settings. Only changed values are sent, so the rest follow the saved settings. */
function settingsFields(form: NonNullable<ProfileSchemas['settings']>, saved: unknown, inputs: Inputs): Child {
  const values = { ...form.defaults, ...recordOf(saved), ...recordOf(inputs.values.settings) };
  const paths = new Set([...form.fields.map(({ path }) => path), ...Object.keys(form.defaults)]);
  return [...paths]
    .filter((path) => Object.hasOwn(form.defaults, path))
    .map((path) => {
      const field = form.fields.find((each) => each.path === path);
      const schema = (form.schema as Schema).properties?.[path] ?? {};
      const options = field?.options?.length ? field.options : undefined;
      return schemaField(
        { label: path, ...field, options, id: `settings.${path}`, schema, isRequired: true },
        values[path],
        (value) => inputs.set({ settings: withKey(inputs.values.settings, path, value) }),
      );
    });
}

function fields({ schemas, preview }: PanelState, inputs: Inputs): Child {
  const { initial = preview?.initial, payload, message = '', vars, clientState, resetHome = false } = inputs.values;
  const hasInitial = schemas && Object.keys((schemas.initial as Schema).properties ?? { opaque: true }).length > 0;
  const payloadValue = payload === 'sample' ? (preview?.payload ?? undefined) : payload;
  return [
    hasInitial &&
      group(
        say('At creation', '创建会话时'),
        'ctx.initial',
        objectFields('initial', schemas.initial, initial, (value) => inputs.set({ initial: value })),
      ),
    schemas?.settings &&
      group(say('Settings', '设置'), 'ctx.settings', settingsFields(schemas.settings, preview?.settings, inputs)),
    group(
      say('This invocation', '本次调用'),
      'ctx.invocation',
      labelled(
        'message',
        say("User's input", '用户输入'),
        textBox('message', message, (text) => inputs.set({ message: text || undefined })),
      ),
      (schemas?.payload || payload !== undefined) &&
        checkBox('has-payload', say('Send a payload', '附带 payload'), payload !== undefined, (isSent) =>
          inputs.set({ payload: isSent ? 'sample' : undefined }, { pause: 0 }),
        ),
      schemas?.payload &&
        payload !== undefined &&
        h(
          'div',
          { class: 'nested' },
          objectFields('payload', schemas.payload, payloadValue, (value) => inputs.set({ payload: value ?? 'sample' })),
        ),
      labelled(
        'client-state',
        'clientState',
        jsonBox('client-state', clientState, (value) => inputs.set({ clientState: value })),
      ),
    ),
    group(
      say('Variables', '变量'),
      'ctx.vars',
      labelled(
        'vars',
        say('Values by path', '各路径的值'),
        jsonBox('vars', vars, (value) => inputs.set({ vars: value }), '{"session.chapter": 1}'),
        say(
          'A list gives each turn its own values, so that a Watch fires.',
          '写成数组可为每一轮分别指定，用来观察 Watch 的触发。',
        ),
      ),
    ),
    (resetHome || Boolean(preview?.home.length)) &&
      checkBox(
        'reset-home',
        say('Run home.reset first, on a copy', '先在副本上运行 home.reset'),
        resetHome,
        (isChecked) => inputs.set({ resetHome: isChecked || undefined }, { pause: 0 }),
      ),
  ];
}

/** The form of inputs. It is not redrawn while the user types, which would lose their caret and half-typed text. */
export class InputForm {
  readonly element = h('div', { class: 'form' });
  #drawn = '';

  update(state: PanelState, inputs: Inputs): void {
    const { language, schemas, preview } = state;
    const { initial, payload, settings, home } = preview ?? {};
    const edits = [inputs.isEdited, inputs.values.payload !== undefined];
    const drawn = JSON.stringify([language, schemas, initial, payload, settings, home?.length, ...edits]);
    const isTyping = document.hasFocus() && this.element.querySelector('textarea:focus, [type=number]:focus') !== null;
    if (drawn === this.#drawn) return;
    // Typing makes the form differ from what was drawn, so forget that drawing: the next update must redraw.
    this.#drawn = isTyping ? '' : drawn;
    if (!isTyping) redraw(this.element, fields(state, inputs));
  }
}
