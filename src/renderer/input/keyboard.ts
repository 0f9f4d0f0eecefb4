import { HELD_MODIFIERS, isModifierKey, SHIFT } from '../../input/key.js';
import type { KeyInput } from '../../input/key.js';
import type { BoundAction } from '../../workspace/binding.js';
import { translateKey } from './dom-keys.js';
import { KeyboardLayout } from './layout.js';
import type { ReadLayout } from './layout.js';

export type OptionAsAlt = 'none' | 'left' | 'right' | 'both';

export interface KeyboardOptions {
  /** Holds the focus. Place it over the cursor's cell: the input method's candidates open beside it. */
  textarea: HTMLTextAreaElement;
  /** As in `process.platform`. */
  platform: string;
  /** Sees each press and repeat first. True means that the page used it. An action is sent with the key. */
  intercept(key: KeyInput): boolean | BoundAction;
  /** Whether a key sequence or a key table is waiting for its next key. */
  expectsCommand?(): boolean;
  sendKey(key: KeyInput, bound?: BoundAction): void;
  sendText(text: string): void;
  /** The text being composed, or '' when there is none. */
  onPreedit(text: string): void;
  optionAsAlt?(): OptionAsAlt;
}

/** The `keyCode` of a key that an input method has taken. */
const IME_KEY_CODE = 229;

const readLayout: ReadLayout = async () =>
  (navigator as Navigator & { keyboard: { getLayoutMap: ReadLayout } }).keyboard.getLayoutMap();

/** Whether a `keypress`, which holds one UTF-16 unit, will follow with what the key types. */
function typesOneCharacter(event: KeyboardEvent, { text, mods }: KeyInput): boolean {
  return text !== undefined && event.key.length === 1 && !(mods & HELD_MODIFIERS & ~SHIFT);
}

/**
 * A `keydown` names what a key types alone. What it types after a dead key, at the end of a Compose sequence or through
 * an input method, only the system knows, and says in the `keypress` that comes straight after. So a key that types waits
 * for that: with its own character it is sent as a key, and any other is sent as text.
 */
class Keyboard {
  readonly layout = new KeyboardLayout(readLayout);
  /** The presses that were sent, by physical key. Only these get a release. */
  private readonly held = new Map<string, KeyInput>();
  private readonly optionKeys = new Set<string>();
  /** The last key to go down, until the system has typed its character. */
  private typing: { event: KeyboardEvent; input: KeyInput } | undefined;
  /** macOS starts composing on Option+E even when Option is Alt and the key has been sent. */
  private unwantedComposition = false;
  private cancelling = false;

  constructor(private readonly options: KeyboardOptions) {}

  keyDown(event: KeyboardEvent): void {
    if (event.key === 'Alt') this.optionKeys.add(event.code === 'AltRight' ? 'right' : 'left');
    this.typing = undefined;
    if (event.isComposing) return;
    const input = this.translate(event);
    const optionDeadKey = event.key === 'Dead' && input !== undefined;
    this.unwantedComposition = optionDeadKey;
    if (!input || (event.keyCode === IME_KEY_CODE && !optionDeadKey)) return;
    if (typesOneCharacter(event, input)) {
      this.typing = { event, input };
      return;
    }
    this.layout.observe(event);
    const bound = this.options.intercept(input);
    if (bound || !this.belongsToSystem(event)) event.preventDefault();
    this.send(event.code, input, bound);
  }

  /** A character that is left alone here arrives as text. */
  keyPress(press: KeyboardEvent): void {
    if (!this.typing) return;
    const { event, input } = this.typing;
    const isOwn = press.key === event.key;
    if (isOwn) this.layout.observe(event);
    // An input method that makes a comma wide does not rename the key in `leader ,`.
    else if (!this.options.expectsCommand?.()) return;
    const bound = this.options.intercept(input);
    if (!isOwn && !bound) return;
    press.preventDefault();
    this.typing = undefined;
    // A key whose press went into other text starts as a key with its first repeat.
    this.send(event.code, { ...input, type: this.held.has(event.code) ? input.type : 'press' }, bound);
  }

  keyUp(event: KeyboardEvent): void {
    // IBus sends a `keypress` with no `keydown`, which is not this key's.
    this.typing = undefined;
    if (event.key === 'Alt') this.optionKeys.delete(event.code === 'AltRight' ? 'right' : 'left');
    // macOS sends no release for a key that comes up while Command is down.
    if (event.key === 'Meta' && this.options.platform === 'darwin')
      this.release((key) => !isModifierKey(key));
    const press = this.held.get(event.code);
    if (!press) return;
    this.held.delete(event.code);
    const { mods, text } = this.translate(event) ?? press;
    this.options.sendKey({ ...press, type: 'release', mods, text });
  }

  blur(): void {
    // This blur only cancels a composition, and the keys are still down.
    if (this.cancelling) return;
    this.release(() => true);
    this.optionKeys.clear();
    this.typing = undefined;
  }

  compose(text: string): void {
    if (!this.unwantedComposition) return this.options.onPreedit(text);
    this.cancelling = true;
    this.options.textarea.blur();
    this.options.textarea.focus();
    this.cancelling = false;
  }

  commit(text: string | null): void {
    this.options.textarea.value = '';
    this.options.onPreedit('');
    if (text && !this.unwantedComposition) this.options.sendText(text);
    this.unwantedComposition = false;
  }

  private send(code: string, input: KeyInput, bound: boolean | BoundAction): void {
    if (bound === true) return;
    this.held.set(code, input);
    this.options.sendKey(input, bound || undefined);
  }

  private release(matches: (key: string) => boolean): void {
    for (const [code, press] of this.held) {
      if (!matches(press.key)) continue;
      this.held.delete(code);
      this.options.sendKey({ ...press, type: 'release', mods: press.mods & ~HELD_MODIFIERS });
    }
  }

  /** Cancelling these would disable the application menu's shortcuts and Alt+F4. */
  private belongsToSystem(event: KeyboardEvent): boolean {
    const { platform } = this.options;
    return platform === 'darwin' ? event.metaKey : platform === 'win32' && event.altKey && event.key === 'F4';
  }

  private translate(event: KeyboardEvent): KeyInput | undefined {
    const setting = this.options.optionAsAlt?.() ?? 'none';
    return translateKey(event, {
      platform: this.options.platform,
      optionIsAlt: setting === 'both' || this.optionKeys.has(setting),
      unshifted: (code) => this.layout.unshifted(code),
    });
  }
}

/** Turns a textarea's key and composition events into keys and text. Returns a function that stops it. */
export function attachKeyboard(options: KeyboardOptions): () => void {
  const { textarea } = options;
  const keyboard = new Keyboard(options);
  const listening = new AbortController();
  const { signal } = listening;
  textarea.addEventListener('keydown', (event) => keyboard.keyDown(event), { signal });
  textarea.addEventListener('keypress', (event) => keyboard.keyPress(event), { signal });
  textarea.addEventListener('keyup', (event) => keyboard.keyUp(event), { signal });
  textarea.addEventListener('focus', () => keyboard.layout.refresh(), { signal });
  textarea.addEventListener('blur', () => keyboard.blur(), { signal });
  textarea.addEventListener('compositionupdate', (event) => keyboard.compose(event.data), { signal });
  textarea.addEventListener('compositionend', (event) => keyboard.commit(event.data), { signal });
  textarea.addEventListener(
    'beforeinput',
    (event) => {
      // A composition's text is sent when it ends. The rest comes from dead keys, Compose, input methods and pickers.
      if (event.isComposing) return;
      event.preventDefault();
      if (event.inputType === 'insertText') keyboard.commit(event.data);
    },
    { signal },
  );
  keyboard.layout.refresh();
  return () => listening.abort();
}
