import * as act from '../actions.js';
import { joinedChordOf } from '../chords.js';
import type { Rule } from '../migration.js';
import { gestureOf, MOUSE } from '../mouse.js';
import { choiceOf, partsOf, textOf, unescaped } from '../values.js';

const ACTIONS: act.Actions = {
  noop: act.SWALLOW,
  'clipboard-copy': 'copy',
  'clipboard-paste': 'paste',
  'primary-paste': 'paste_selection',
  'search-start': 'find',
  'font-(increase|decrease|reset)': (change) => `${change}_font_size`,
  'spawn-terminal': 'new_window',
  fullscreen: 'toggle_full_screen',
  quit: 'close_window',
  'scrollback-(up|down)-page': act.towards('scroll_page'),
  'scrollback-(up|down)-half-page': act.towards('scroll_half_page'),
  'scrollback-up-line': 'scroll_rows -1',
  'scrollback-down-line': 'scroll_rows 1',
  'scrollback-home': 'scroll_to_top',
  'scrollback-end': 'scroll_to_bottom',
  'prompt-prev': 'previous_prompt',
  'prompt-next': 'next_prompt',
  'show-urls-launch|show-urls-copy|show-urls-persistent': 'quick_select',
};

/** What foot binds by itself, where Candela has a use for the key or the button too. */
const USUAL: Partial<Record<string, string[]>> = {
  'key-bindings.clipboard-copy': ['ctrl+shift+c'],
  'key-bindings.clipboard-paste': ['ctrl+shift+v'],
  'key-bindings.primary-paste': ['shift+insert'],
  'key-bindings.font-increase': ['ctrl+plus', 'ctrl+='],
  'key-bindings.font-decrease': ['ctrl+-'],
  'key-bindings.font-reset': ['ctrl+0'],
  'key-bindings.spawn-terminal': ['ctrl+shift+n'],
  'key-bindings.scrollback-up-page': ['shift+page_up'],
  'key-bindings.scrollback-down-page': ['shift+page_down'],
  'key-bindings.prompt-prev': ['ctrl+shift+z'],
  'key-bindings.prompt-next': ['ctrl+shift+x'],
  'mouse-bindings.primary-paste': ['middle'],
  'mouse-bindings.font-increase': ['ctrl+wheel_up'],
  'mouse-bindings.font-decrease': ['ctrl+wheel_down'],
};

const BUTTONS = {
  ...{ left: 'left', middle: 'middle', right: 'right', side: 'back', extra: 'forward' },
  ...{ wheel_back: 'wheel_up', wheel_forward: 'wheel_down' },
};

/** A capital letter is the key with Shift. */
const keyOf = (chord: string): string => joinedChordOf(chord.replace(/(?<=^|\+)[A-Z]$/, 'shift+$&'));

function buttonOf(chord: string): string {
  const [modifiers, button, clicks = '1'] = partsOf(chord, '(.*?)BTN_(\\w+)(?:-(\\d))?', 'a button');
  return gestureOf(modifiers.split('+'), choiceOf(button, BUTTONS), Number(clicks));
}

/** The rule for one of the three sections of bindings. A line names an action, and all the chords for it. */
export const bindingRule =
  (section: 'key' | 'text' | 'mouse'): Rule =>
  (value, to, { key }) => {
    const name = key.slice(key.indexOf('.') + 1);
    const bound = section === 'text' ? { send: unescaped(name, 'byte') } : act.bindingOf(ACTIONS, name, to);
    const table = section === 'mouse' ? MOUSE : undefined;
    const given = textOf(value)
      .split(/\s+/)
      .filter((each) => each !== 'none');
    const chords = to.each(given, section === 'mouse' ? buttonOf : keyOf);
    for (const chord of chords) to.bind(chord, () => bound, table);
    // An action that has left its usual keys gives them to the program.
    const usual = USUAL[key.toLowerCase()] ?? [];
    if (usual.some((chord) => chords.includes(chord))) return;
    for (const chord of usual) if (to.bound(chord, table) === undefined) to.bind(chord, () => false, table);
  };
