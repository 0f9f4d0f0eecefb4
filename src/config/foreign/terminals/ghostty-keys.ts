import * as act from '../actions.js';
import { sequenceOf } from '../chords.js';
import type { Rule } from '../migration.js';
import { leaveOut, type Setting } from '../setting.js';
import { partsOf, textOf, unescaped } from '../values.js';

const SAME = [
  'new_tab|new_window|close_tab|close_window|next_tab|previous_tab|last_tab|select_all|quit|reload_config',
  'reset_font_size|scroll_to_top|scroll_to_bottom|scroll_page_up|scroll_page_down',
].join('|');

const ACTIONS: act.Actions = {
  [`(${SAME})`]: (name) => name,
  unbind: false,
  ignore: act.SWALLOW,
  'text:(.*)': (text) => ({ send: unescaped(text, 'byte') }),
  'csi:(.*)': (text) => ({ send: `\x1b[${text}` }),
  'esc:(.*)': (text) => ({ send: `\x1b${text}` }),
  'copy_to_clipboard(?::(?:plain|mixed))?': 'copy',
  paste_from_clipboard: 'paste',
  paste_from_selection: 'paste_selection',
  close_surface: 'close_pane',
  'close_tab:this': 'close_tab',
  'close_tab:other': 'close_other_tabs',
  'close_tab:right': 'close_tabs_to_right',
  clear_screen: 'clear_history',
  reset: 'reset_terminal',
  open_config: 'edit_config',
  start_search: 'find',
  search_selection: 'find_selection',
  'navigate_search:next': 'find_above',
  'navigate_search:previous': 'find_below',
  'inspector:(?:toggle|show)': 'inspect_pane',
  undo: 'reopen_tab',
  prompt_surface_title: new act.Near('rename_tab', 'it names the tab'),
  prompt_tab_title: 'rename_tab',
  toggle_command_palette: 'command_palette',
  toggle_tab_overview: 'switch_pane',
  toggle_fullscreen: 'toggle_full_screen',
  toggle_split_zoom: 'toggle_zoom',
  toggle_readonly: 'toggle_read_only',
  toggle_secure_input: 'toggle_secure_keyboard_entry',
  toggle_quick_terminal: 'toggle_dropdown',
  equalize_splits: 'equalize_panes',
  'increase_font_size(?::([\\d.]+))?': (points) => act.fontStep('increase', points),
  'decrease_font_size(?::([\\d.]+))?': (points) => act.fontStep('decrease', points),
  'goto_tab:(\\d+)': (number) => `goto_tab ${number}`,
  'move_tab:([-+]?\\d+)': act.stepping('move_tab_left', 'move_tab_right'),
  'jump_to_prompt:([-+]?\\d+)': act.stepping('previous_prompt', 'next_prompt'),
  'scroll_page_lines:\\+?(-?\\d+)': (rows) => `scroll_rows ${rows}`,
  'scroll_page_fractional:([-+]?)0?\\.50*': (sign) => `scroll_half_page_${sign === '-' ? 'up' : 'down'}`,
  'scroll_page_fractional:([-+]?\\d+)(?:\\.0*)?': act.stepping('scroll_page_up', 'scroll_page_down'),
  [`new_split:${act.SIDE}`]: act.towards('split'),
  'new_split(?::auto)?': new act.Near('split_right', 'it always splits to the right'),
  [`goto_split:${act.SIDE}`]: act.towards('focus'),
  'goto_split:(next|previous)': (way) => `${way}_pane`,
  [`resize_split:${act.SIDE},\\d+`]: (side) =>
    new act.Near(act.towards('resize')(side), 'the divider moves by two cells'),
  'deactivate_key_table|deactivate_all_key_tables': 'leave_key_table',
};

const KEYBIND = '(?:([^/=+>]+)/)?((?:(?:all|global|unconsumed|performable):)*)(.+?)=(\\w+(?::.*)?)';

/** The rule for `keybind`. How a key table acts depends on lines that may come later, so it is given them all. */
export function keybindRule(settings: Setting[]): Rule {
  const lines = settings.filter(({ key }) => key === 'keybind').map(({ value }) => String(value));
  const isOnce = (name: string): boolean =>
    lines.some((line) => line.endsWith(`=activate_key_table_once:${name}`));
  /** Adds an action to the latest binding. */
  let chain: ((action: string) => void) | undefined;

  return (value, to) => {
    if (textOf(value).startsWith('chain='))
      return (chain ?? leaveOut('the binding that it continues is left out'))(textOf(value).slice(6));
    chain = undefined;
    if (value === 'clear') return to.set('keyboard.default_keys', false);
    if (/^[^/=+>]+\/$/.test(textOf(value))) return to.set(['key_tables', textOf(value).slice(0, -1)], {});
    const [name, flags, trigger, action] = partsOf(value, KEYBIND, 'KEYS=ACTION');
    if (name && trigger === 'catch_all' && action === 'ignore' && !flags && !isOnce(name)) return;
    const keys = sequenceOf(trigger.replaceAll('physical:', ''));
    const table = name ? ['key_tables', name] : ['keys'];
    if (!name && to.get('dropdown.hotkey') === keys) to.unset(['dropdown', 'hotkey']);
    if (name && action === 'unbind') return to.unset([...table, keys]);
    if (!name && flags.includes('global') && action === 'toggle_quick_terminal') {
      to.unset([...table, keys]);
      if (to.get('dropdown.hotkey')) leaveOut('the drop-down has one hotkey');
      return to.set('dropdown.hotkey', keys);
    }

    const actions: act.Actions = {
      ...ACTIONS,
      'activate_key_table(_once)?:(.+)'(once, entered) {
        if (name) leaveOut('Candela has one key table in force at a time');
        if (!once && isOnce(entered)) leaveOut('another key enters this table for one action only');
        const others = !once && lines.includes(`${entered}/catch_all=ignore`) ? 'ignore' : 'pass';
        return { action: 'key_table', name: entered, others };
      },
    };
    const steps: act.Bound[] = [];
    const make = (): act.Bound => {
      const bound = act.listOf(steps);
      if (bound === false) return bound;
      const passes = flags.includes('unconsumed') && !flags.includes('global');
      const whole = passes ? act.withKey(bound, `send_key ${keys}`) : bound;
      return name && isOnce(name) && bound !== 'leave_key_table'
        ? act.listOf([whole, 'leave_key_table'])
        : whole;
    };
    const add = (text: string): void => {
      steps.push(act.bindingOf(actions, text, to));
      to.bind(keys, make, table);
    };
    to.unset([...table, keys]);
    if (flags.includes('all:')) leaveOut('Candela runs an action on one pane');
    add(action);
    chain = add;
    // `performable:` asks for what our bindings do anyway, but for these.
    if (flags.includes('performable') && (name || keys.includes(' ')))
      to.differs('the key never goes to the program');
    if (flags.includes('global')) to.differs('it works only while Candela has the focus');
    if (/physical:(?!zero|one|two|three|four|five|six|seven|eight|nine)|\bkey_?[a-z]\b/i.test(trigger))
      to.differs('the key is bound by its character, not by its place');
  };
}
