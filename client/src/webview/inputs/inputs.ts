import type { PanelInputs } from '../messages';
import { send } from '../page';

/** How long to wait after a keystroke, so that a word can be typed before the profile runs. */
const TYPING_PAUSE_MS = 300;

/** The author's inputs. The page owns them, so that an answer to an earlier keystroke never undoes a later one. */
export class Inputs {
  #timer: number | undefined;

  constructor(
    public values: PanelInputs,
    private readonly onChange: () => void,
  ) {}

  get isEdited(): boolean {
    return Object.values(this.values).some((value) => value !== undefined);
  }

  set(change: PanelInputs, { pause = TYPING_PAUSE_MS } = {}): void {
    this.values = { ...this.values, ...change };
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => send({ kind: 'inputs', inputs: this.values }), pause);
    this.onChange();
  }

  reset(): void {
    this.values = {};
    this.set({}, { pause: 0 });
  }
}
