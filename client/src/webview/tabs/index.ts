import { t, type ProfilePreview, type Text } from '../../../../server/src/protocol';
import { button, h, redraw, type Child } from '../dom';
import type { PanelState } from '../messages';
import { say, sayText, send } from '../page';
import { diffTab } from './diff';
import { nodesTab } from './nodes';
import { policyTab } from './policy';
import { promptTab } from './prompt';
import { toolsTab } from './tools';

interface Tab {
  readonly id: string;
  readonly title: Text;
  readonly isOffered?: (state: PanelState) => boolean;
  readonly content: (preview: ProfilePreview, state: PanelState) => Child;
}

const PROMPT: Tab = {
  id: 'prompt',
  title: t('Prompt', '提示词'),
  content: promptTab,
};

const DIFF: Tab = {
  id: 'diff',
  title: t('Diff with system', '与系统版本对比'),
  isOffered: ({ profile }) => profile.overrides !== null,
  content: (preview, { system }) => diffTab(preview, system),
};

const TABS: readonly Tab[] = [
  PROMPT,
  { id: 'nodes', title: t('Nodes', '节点'), content: nodesTab },
  { id: 'tools', title: t('Tools', '工具'), content: toolsTab },
  { id: 'policy', title: t('Policy', '运行策略'), content: policyTab },
  DIFF,
];

/** The tab strip and the current tab's content. Each tab keeps its own scroll position. */
export class Tabs {
  readonly strip = h('div', { role: 'tablist' });
  readonly panel = h('div', { role: 'tabpanel' });
  readonly #scrolls = new Map<Tab, number>();
  #current = PROMPT;
  #state: PanelState | undefined;
  #drawn = '';

  constructor() {
    this.strip.addEventListener('keydown', (event) => {
      const tabs = this.#offered();
      const at = tabs.indexOf(this.#current);
      const index = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      const tab = index === undefined ? undefined : tabs.at(index);
      if (!tab) return;
      event.preventDefault();
      this.#select(tab);
      document.getElementById(`tab-${tab.id}`)?.focus({ preventScroll: true });
    });
  }

  update(state: PanelState): void {
    this.#state = state;
    if (!this.#offered().includes(this.#current)) return this.#select(PROMPT);
    const { preview, system, language } = state;
    // An unchanged render is not redrawn, so the user's text selection survives.
    const drawn = JSON.stringify([this.#current.id, this.#offered().length, language, preview, system]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.strip.setAttribute('aria-label', say('Views', '视图'));
    this.panel.setAttribute('aria-labelledby', `tab-${this.#current.id}`);
    redraw(this.strip, preview && this.#offered().map((tab) => this.#handle(tab)));
    redraw(this.panel, preview && this.#current.content(preview, state));
  }

  /** Brings a message of the prompt into view. */
  showPart(id: string): void {
    this.#select(PROMPT);
    const card = document.getElementById(id);
    card?.closest('details')?.setAttribute('open', '');
    card?.scrollIntoView({ block: 'start' });
    card?.focus({ preventScroll: true });
  }

  #offered(): Tab[] {
    return TABS.filter(({ isOffered }) => !isOffered || (this.#state && isOffered(this.#state)));
  }

  #handle(tab: Tab): Child {
    const isCurrent = tab === this.#current;
    const attributes = {
      id: `tab-${tab.id}`,
      role: 'tab',
      'aria-selected': String(isCurrent),
      tabindex: isCurrent ? 0 : -1,
    };
    return button(attributes, () => this.#select(tab), sayText(tab.title));
  }

  #select(tab: Tab): void {
    if (tab === this.#current || !this.#state) return;
    if (tab === DIFF || this.#current === DIFF) send({ kind: 'compare', isWanted: tab === DIFF });
    // Restore the tab's scroll position, but if the top of the page is in view, keep the strip under the pointer.
    const contentTop = this.panel.offsetTop - this.strip.offsetHeight;
    const before = scrollY;
    this.#scrolls.set(this.#current, before);
    this.#current = tab;
    this.update(this.#state);
    const remembered = this.#scrolls.get(tab) ?? 0;
    scrollTo(0, remembered > contentTop ? remembered : Math.min(before, contentTop));
  }
}
