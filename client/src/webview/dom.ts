/** The only helpers that build the page. A string always becomes a text node, so no prompt can become markup. */

export type Child = Node | string | false | null | undefined | readonly Child[];

type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export function append(parent: Node, child: Child): void {
  if (Array.isArray(child)) for (const each of child as readonly Child[]) append(parent, each);
  else if (typeof child === 'string') parent.appendChild(document.createTextNode(child));
  else if (child) parent.appendChild(child as Node);
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  append(element, children);
  return element;
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = h('button', { type: 'button', ...attributes }, children);
  element.addEventListener('click', onClick);
  return element;
}

const ICONS = {
  refresh: 'M13.5 8a5.5 5.5 0 1 1-1.8-4.07M12.5 1.5v3h-3',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  braces:
    'M6 2.5C4.5 2.5 4.5 3.5 4.5 5S4 8 2.5 8c1.5 0 2 1.5 2 3s0 2.5 1.5 2.5M10 2.5c1.5 0 1.5 1 1.5 2.5s.5 3 2 3c-1.5 0-2 1.5-2 3s0 2.5-1.5 2.5',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', ICONS[name]);
  return svg;
}

/** Replaces an element's content. If the focus was inside, it moves to the new element with the same id. */
export function redraw(parent: HTMLElement, ...children: Child[]): void {
  const focused = document.hasFocus() && parent.contains(document.activeElement) ? document.activeElement?.id : '';
  const content = document.createDocumentFragment();
  append(content, children);
  parent.replaceChildren(content);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

const folds = new Map<string, boolean>();

/** A `<details>` element that stays open or closed, as the user left it, when it is drawn again. */
export function foldable(id: string, attributes: Attributes, summary: Child, ...content: Child[]): HTMLDetailsElement {
  const open = folds.get(id) ?? attributes.open;
  const details = h('details', { ...attributes, open }, h('summary', { id }, icon('next'), summary), content);
  details.addEventListener('toggle', () => folds.set(id, details.open));
  return details;
}

export function table(headings: readonly string[], rows: readonly (readonly Child[])[]): HTMLTableElement {
  const head = headings.map((heading) => h('th', { scope: 'col' }, heading));
  const row = (cells: readonly Child[]): Child =>
    h(
      'tr',
      {},
      cells.map((cell) => h('td', {}, cell)),
    );
  return h('table', {}, h('thead', {}, h('tr', {}, head)), h('tbody', {}, rows.map(row)));
}
