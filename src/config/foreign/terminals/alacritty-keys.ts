import type { Condition } from '../../../workspace/binding.js';
import * as act from '../actions.js';
import { chordOf } from '../chords.js';
import type { Migration, Rule } from '../migration.js';
import { gestureOf, MOUSE } from '../mouse.js';
import { leaveOut } from '../setting.js';
import { choiceOf, fieldsOf, textOf } from '../values.js';

const ACTIONS: act.Actions = {
  ReceiveChar: false,
  None: act.SWALLOW,
  Copy: 'copy',
  Paste: 'paste',
  PasteSelection: 'paste_selection',
  IncreaseFontSize: 'increase_font_size',
  DecreaseFontSize: 'decrease_font_size',
  ResetFontSize: 'reset_font_size',
  'ScrollPage(Up|Down)': act.towards('scroll_page'),
  'ScrollHalfPage(Up|Down)': act.towards('scroll_half_page'),
  ScrollLineUp: 'scroll_rows -1',
  ScrollLineDown: 'scroll_rows 1',
  ScrollToTop: 'scroll_to_top',
  ScrollToBottom: 'scroll_to_bottom',
  ClearHistory: 'clear_scrollback',
  Quit: 'close_window',
  'SpawnNewInstance|CreateNewWindow': 'new_window',
  CreateNewTab: 'new_tab',
  SelectNextTab: 'next_tab',
  SelectPreviousTab: 'previous_tab',
  SelectLastTab: 'last_tab',
  'SelectTab([1-9])': (number) => `goto_tab ${number}`,
  'ToggleFullscreen|ToggleSimpleFullscreen': 'toggle_full_screen',
  ToggleViMode: 'toggle_copy_mode',
  'SearchForward|SearchBackward': 'find',
};

const MODES = { alt: 'alternate_screen', appcursor: 'application_cursor', appkeypad: 'application_keypad' };

function conditionOf(mode: unknown): Condition {
  const names = textOf(mode)
    .split('|')
    .map((each) => each.trim())
    .filter(Boolean);
  if (names.some((name) => /^(vi|search)$/i.test(name)))
    leaveOut('copy mode and the find bar have keys of their own');
  return Object.fromEntries(
    names
      .filter((name) => !/^~(vi|search)$/i.test(name))
      .map((name) => [choiceOf(name.replace('~', ''), MODES), !name.startsWith('~')]),
  );
}

interface Entry {
  bound: act.Bound;
  condition: Condition;
}

function entryOf(value: unknown, trigger: 'key' | 'mouse', to: Migration): [name: string, entry: Entry] {
  const fields = fieldsOf(value, [trigger, 'mods', 'mode', 'action', 'chars', 'command']);
  const { [trigger]: pressed, mods = '', mode = '', action, chars, command } = fields;
  const condition = conditionOf(mode);
  if (command !== undefined) leaveOut('Candela does not run commands from a key');
  if ((action === undefined) === (chars === undefined)) leaveOut('it needs either an action or chars');
  if (trigger === 'key' && typeof pressed === 'number') leaveOut('Candela does not bind scan codes');
  const name = (trigger === 'key' ? chordOf : gestureOf)(
    textOf(mods).split('|'),
    pressed === ' ' ? 'space' : textOf(pressed),
  );
  const bound = action === undefined ? { send: String(chars) } : act.bindingOf(ACTIONS, textOf(action), to);
  return [name, { bound, condition }];
}

/** Alacritty runs every binding of a key whose mode holds, so each adds to those before it. */
export function bindingRule(trigger: 'key' | 'mouse'): Rule {
  const entries = new Map<string, Entry[]>();
  return (value, to) => {
    const [name, entry] = entryOf(value, trigger, to);
    const all = [...(entries.get(name) ?? []), entry];
    const stepsOf = (list: Entry[]): act.Bound =>
      act.listOf(list.map(({ bound, condition }) => act.guarded(bound, condition)));
    const passing = all.filter(({ bound }) => bound === false);
    const own = stepsOf(all);
    if (own === false && Object.keys(entry.condition).length > 0) to.differs('it is unbound in every mode');
    if (own !== false && passing.length > 0 && trigger === 'mouse')
      leaveOut('a button is either bound or passed on');
    const key = (): act.Bound =>
      stepsOf(passing.map(({ condition }) => ({ bound: `send_key ${name}`, condition })));
    const bound = own === false || passing.length === 0 ? own : act.withKey(own, key());
    if ([bound].flat().length > act.MOST_STEPS) leaveOut('the key has too many bindings');
    to.bind(name, () => bound, trigger === 'key' ? undefined : MOUSE);
    entries.set(name, all);
  };
}
