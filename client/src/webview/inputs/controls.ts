/** The plain controls of a form. Each reports a value, or undefined for "not set". */
import { h, type Child } from '../dom';
import { say } from '../page';

export type OnChange<Value = unknown> = (value: Value | undefined) => void;

export interface Choice<Value = unknown> {
  readonly value: Value;
  readonly label: string;
}

export function labelled(id: string, label: Child, control: Child, hint?: string): Child {
  return h('div', { class: 'field' }, h('label', { for: id }, label), control, hint && h('small', {}, hint));
}

export function textBox(
  id: string,
  text: string,
  onInput: (text: string) => void,
  placeholder?: string,
): HTMLTextAreaElement {
  const box = h('textarea', { id, rows: 1, placeholder, spellcheck: 'false' });
  box.value = text;
  box.addEventListener('input', () => onInput(box.value));
  return box;
}

export function numberBox(id: string, value: unknown, onChange: OnChange<number>): Child {
  const box = h('input', { id, type: 'number', step: 'any', value: typeof value === 'number' && value });
  box.addEventListener('input', () => onChange(box.value === '' ? undefined : box.valueAsNumber));
  return box;
}

export function checkBox(id: string, label: Child, isChecked: boolean, onChange: (isChecked: boolean) => void): Child {
  const box = h('input', { id, type: 'checkbox', checked: isChecked });
  box.addEventListener('change', () => onChange(box.checked));
  return h('label', { class: 'check' }, box, label);
}

/** A drop-down menu. A `value` that is not among the choices is added, so the menu always shows the value in use. */
export function dropDown<Value>(
  id: string,
  choices: readonly Choice<Value>[],
  value: Value,
  onChange: (value: Value) => void,
): Child {
  const stray = { value, label: typeof value === 'string' ? value : (JSON.stringify(value) ?? '—') };
  const all = choices.some((choice) => choice.value === value) ? choices : [stray, ...choices];
  const options = all.map((choice) => h('option', { selected: choice.value === value }, choice.label));
  const select = h('select', { id }, options);
  select.addEventListener('change', () => onChange((all[select.selectedIndex] ?? stray).value));
  return select;
}

/** A text box for JSON. While its text does not parse, it shows the error and the last valid value stays in use. */
export function jsonBox(id: string, value: unknown, onChange: OnChange, placeholder = 'JSON'): Child {
  const problem = h('small', { class: 'problem', role: 'status' });
  const read = (text: string): void => {
    try {
      onChange(text.trim() === '' ? undefined : JSON.parse(text));
      problem.textContent = '';
    } catch (error) {
      const cause = error instanceof Error ? error.message : '';
      problem.textContent = say(`Not JSON yet: ${cause}`, `还不是合法的 JSON：${cause}`);
    }
    box.setAttribute('aria-invalid', String(problem.textContent !== ''));
  };
  const box = textBox(id, JSON.stringify(value, undefined, 2) ?? '', read, placeholder);
  box.className = 'json';
  return [box, problem];
}
