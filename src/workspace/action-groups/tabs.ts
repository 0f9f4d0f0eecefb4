import { type ActionGroup, type DefaultKey, keys } from '../action.js';
import { TAB_COLORS } from '../tab-colors.js';
import { SPAWN_ARGUMENTS } from './spawn-arguments.js';

function numberKeys(modifier: string): DefaultKey[] {
  return [1, 2, 3, 4, 5, 6, 7, 8].map((number) => ({ key: `${modifier}+${number}`, args: { number } }));
}

export const TAB_ACTIONS = {
  title: 'Tabs',
  menu: 'Shell',
  actions: {
    new_tab: { title: 'New Tab', args: SPAWN_ARGUMENTS, keys: keys('cmd+t', 'ctrl+shift+t') },
    duplicate_tab: {
      title: 'Duplicate Tab',
      synonyms: 'clone',
      description: 'Opens the same splits, profiles, hosts and directories, with fresh shells.',
    },
    close_other_tabs: { title: 'Close Other Tabs' },
    close_tabs_to_right: { title: 'Close Tabs to the Right' },
    close_tab: { title: 'Close Tab', keys: keys('cmd+alt+w', 'ctrl+shift+alt+w') },
    reopen_tab: {
      title: 'Undo Close',
      synonyms: 'reopen closed tab pane window restore',
      description:
        'Puts back the last pane, tab or window: for ten seconds with the same shell, and later with its history and a fresh one.',
      keys: keys('cmd+shift+t', 'ctrl+shift+alt+t'),
    },
    rename_tab: {
      title: 'Rename Tab…',
      synonyms: 'title name',
      description: 'Asks for the name unless given one. An empty name brings the automatic title back.',
      args: [{ name: 'name', type: 'string', optional: true, description: 'The new name.' }],
      keys: keys('cmd+shift+r', 'ctrl+shift+f2'),
    },
    color_tab: {
      title: 'Colour Tab…',
      synonyms: 'color',
      description: 'Asks for the colour unless given one.',
      args: [
        {
          name: 'color',
          type: 'string',
          choices: ['none', ...TAB_COLORS],
          optional: true,
          description: "One of the theme's colours.",
        },
      ],
    },
  },
} as const satisfies ActionGroup;

export const TAB_ORDER_ACTIONS = {
  title: 'Moving between tabs',
  menu: 'Window',
  actions: {
    next_tab: {
      title: 'Next Tab',
      keys: { mac: ['cmd+shift+]', 'ctrl+tab'], other: ['ctrl+tab', 'ctrl+pagedown'] },
    },
    previous_tab: {
      title: 'Previous Tab',
      keys: { mac: ['cmd+shift+[', 'ctrl+shift+tab'], other: ['ctrl+shift+tab', 'ctrl+pageup'] },
    },
    goto_tab: {
      title: 'Go to Tab',
      args: [{ name: 'number', type: 'integer', description: 'Counted from 1.' }],
      keys: { mac: numberKeys('cmd'), other: numberKeys('alt') },
    },
    last_tab: { title: 'Go to Last Tab', keys: keys('cmd+9', 'alt+9') },
    last_used_tab: {
      title: 'Go to Last Used Tab',
      synonyms: 'recent back alternate',
      keys: keys('cmd+shift+l', 'ctrl+shift+l'),
    },
    focus_tab_bar: {
      title: 'Focus Tab Bar',
      description: 'Then the arrow keys choose a tab, F2 renames it, Delete closes it, and Escape leaves.',
      keys: keys('cmd+shift+f6', 'ctrl+shift+f6'),
    },
    move_tab_left: { title: 'Move Tab Left', keys: keys('cmd+shift+pageup', 'ctrl+shift+pageup') },
    move_tab_right: { title: 'Move Tab Right', keys: keys('cmd+shift+pagedown', 'ctrl+shift+pagedown') },
    move_tab_to_new_window: { title: 'Move Tab to New Window', synonyms: 'detach tear off' },
    move_tab_to_next_window: { title: 'Move Tab to Next Window' },
  },
} as const satisfies ActionGroup;
