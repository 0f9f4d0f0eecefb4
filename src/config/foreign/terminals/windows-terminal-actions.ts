import { isTable, type Table } from '../../loading/validate.js';
import * as act from '../actions.js';
import type { Migration } from '../migration.js';
import { leaveOut } from '../setting.js';
import { fieldsOf, textOf } from '../values.js';

const SPAWN = '(?: profile=([^=]+?))?(?: startingDirectory=([^=%]+?))?';

function opening(action: string, profile?: string, cwd?: string): act.Bound {
  return profile || cwd ? { action, ...(profile && { profile }), ...(cwd && { cwd }) } : action;
}

/** An action is matched as its name and then `argument=value`, in the order of the alphabet. */
const ACTIONS: act.Actions = {
  unbound: false,
  'copy|copyToClipboard': 'copy',
  'paste|pasteFromClipboard': 'paste',
  'find|findText': 'find',
  selectAll: 'select_all',
  markMode: 'toggle_copy_mode',
  duplicateTab: 'duplicate_tab',
  [`(?:newTab|openNewTab)${SPAWN}`]: (...where) => opening('new_tab', ...where),
  [`(?:newWindow|openNewWindow)${SPAWN}`]: (...where) => opening('new_window', ...where),
  'splitPane(?: profile=([^=]+?))?(?: split=(\\w+))?(?: startingDirectory=([^=%]+?))?'(
    profile,
    way = 'auto',
    cwd,
  ) {
    const side = way
      .toLowerCase()
      .replace(/^(vertical|auto(matic)?)$/, 'right')
      .replace(/^horizontal$/, 'down');
    const bound = opening(`split_${side}`, profile, cwd);
    return /^auto/i.test(way) ? new act.Near(bound, 'it always splits to the right') : bound;
  },
  closePane: 'close_pane',
  closeTab: 'close_tab',
  closeOtherTabs: 'close_other_tabs',
  closeTabsAfter: 'close_tabs_to_right',
  closeWindow: 'close_window',
  restoreLastClosed: 'reopen_tab',
  quit: 'quit',
  'nextTab(?: tabSwitcherMode=(?:inOrder|disabled))?': 'next_tab',
  'prevTab(?: tabSwitcherMode=(?:inOrder|disabled))?': 'previous_tab',
  tabSearch: 'switch_pane',
  openTabRenamer: 'rename_tab',
  'commandPalette|toggleCommandPalette': 'command_palette',
  'openSettings(?: target=settings(?:File|UI))?': 'edit_config',
  toggleFullscreen: 'toggle_full_screen',
  togglePaneZoom: 'toggle_zoom',
  toggleReadOnlyMode: 'toggle_read_only',
  toggleBroadcastInput: 'toggle_broadcast',
  quakeMode: 'toggle_dropdown',
  resetFontSize: 'reset_font_size',
  increaseFontSize: 'increase_font_size',
  decreaseFontSize: 'decrease_font_size',
  'adjustFontSize delta=(-?)([\\d.]+)': (sign, points) =>
    act.fontStep(sign ? 'decrease' : 'increase', points),
  'scrollUp(?: rowsToScroll=(\\d+))?': (rows = '3') => `scroll_rows -${rows}`,
  'scrollDown(?: rowsToScroll=(\\d+))?': (rows = '3') => `scroll_rows ${rows}`,
  'scroll(Up|Down)Page': act.towards('scroll_page'),
  scrollToTop: 'scroll_to_top',
  scrollToBottom: 'scroll_to_bottom',
  'scrollToMark direction=(previous|next)': (way) => `${way}_prompt`,
  'clearBuffer(?: clear=all)?': 'clear_history',
  'clearBuffer clear=scrollback': 'clear_scrollback',
  'clearBuffer clear=screen': 'clear_screen',
  [`moveFocus direction=${act.SIDE}`]: act.towards('focus'),
  'moveFocus direction=(next|previous)InOrder': (way) => `${way.toLowerCase()}_pane`,
  [`resizePane direction=${act.SIDE}`]: act.towards('resize'),
  [`swapPane direction=${act.SIDE}`]: act.towards('swap'),
  'switchToTab index=(\\d+)': (index) => `goto_tab ${Number(index) + 1}`,
  'moveTab direction=forward': 'move_tab_right',
  'moveTab direction=backward': 'move_tab_left',
};

/** Arguments that ask for what Candela does anyway. */
const USUAL =
  /^(singleLine=false|withControlSequences=false|copyFormatting=(false|none)|dismissSelection=true|splitMode=duplicate|size=0\.5|\w+=null)$/;

export function bindingOf(command: unknown, to: Migration): act.Bound {
  if (command === null) return false;
  const { action, ...args } = isTable(command) ? command : { action: command };
  if (action === 'sendInput')
    return { send: String(fieldsOf(args, ['input']).input ?? leaveOut('it has no input')) };
  if (action === 'multipleActions')
    return act.listOf([fieldsOf(args, ['actions']).actions].flat().map((each) => bindingOf(each, to)));
  const words = Object.entries(args)
    .map(([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .filter((word) => !USUAL.test(word));
  return act.bindingOf(ACTIONS, [textOf(action), ...words.sort()].join(' '), to);
}

/** Newer settings give an action an id, and bind keys to that. The built-in ids spell out their arguments. */
export function commandsById(entries: readonly Table[]): (id: unknown) => unknown {
  const defined = new Map(
    entries.filter(({ command }) => command !== undefined).map(({ id, command }) => [id, command]),
  );
  return (id) => {
    if (id === null || defined.has(id)) return id && defined.get(id);
    const name = textOf(id)
      .replace(/^Terminal\./, '')
      .replace('DuplicatePane', 'SplitPane')
      .replace('PaneDuplicate', 'Pane');
    const [, action, argument] =
      /^(SplitPane|MoveFocus|ResizePane|SwapPane|MoveTab|SwitchToTab)(.+)$/.exec(name) ?? [];
    const field = { SplitPane: 'split', SwitchToTab: 'index' }[action] ?? 'direction';
    return action ? { action, [field]: argument } : name;
  };
}
