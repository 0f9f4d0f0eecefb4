import { keyInputFor, parseKeyNames } from '../../../input/key-names.js';
import type { ScrollRequest } from '../../../protocol/pane.js';
import { changeTab } from '../../../workspace/workspace.js';
import type { App, Target } from '../../app.js';

function scroll({ pane }: Target, request: ScrollRequest): void {
  pane.terminal?.send('scroll', request);
}

/** The alternate screen has no history, and its program has its own use for the keys that scroll. */
async function showsHistory({ pane }: Target): Promise<boolean> {
  return (await pane.terminal?.call('bindingState'))?.alternateScreen === false;
}

export function terminalActions(app: App): void {
  const takesInput = ({ pane }: Target): boolean => !pane.state.readOnly;
  app.actions.applyWhen({
    scroll_page_up: showsHistory,
    scroll_page_down: showsHistory,
    scroll_half_page_up: showsHistory,
    scroll_half_page_down: showsHistory,
    clear_screen: showsHistory,
    scroll_rows: showsHistory,
    scroll_to_top: showsHistory,
    scroll_to_bottom: showsHistory,
    previous_prompt: showsHistory,
    next_prompt: showsHistory,
    paste: takesInput,
    paste_selection: takesInput,
  });
  app.actions.handle({
    scroll_page_up: (target) => scroll(target, { by: 'pages', amount: -1 }),
    scroll_page_down: (target) => scroll(target, { by: 'pages', amount: 1 }),
    scroll_half_page_up: (target) => scroll(target, { by: 'pages', amount: -0.5 }),
    scroll_half_page_down: (target) => scroll(target, { by: 'pages', amount: 0.5 }),
    scroll_rows: (target, { rows }) => scroll(target, { by: 'rows', amount: rows }),
    scroll_to_top: (target) => scroll(target, { to: 0 }),
    scroll_to_bottom: (target) => scroll(target, { to: 1 }),
    clear_history: ({ pane }) => pane.terminal?.send('clearHistory'),
    clear_screen: ({ pane }) => pane.terminal?.send('clearScreen'),
    clear_scrollback: ({ pane }) => pane.terminal?.send('clearHistory', true),
    reset_terminal: ({ pane }) => pane.terminal?.send('reset'),
    toggle_broadcast: ({ tab }) =>
      app.update(changeTab(app.workspace, tab.id, { broadcast: !tab.broadcast })),
    toggle_read_only: ({ pane }) => app.changePane(pane, { readOnly: !pane.state.readOnly }),
    send_key(target, { keys }) {
      if (target.pane.state.readOnly) throw new Error('This pane is read-only.');
      const presses = parseKeyNames(keys).map(keyInputFor);
      for (const { terminal, source } of app.input.recipients(target, false))
        for (const press of presses)
          for (const type of ['press', 'release'] as const) terminal.send('key', { ...press, type }, source);
    },
    send_text(target, { text }) {
      if (target.pane.state.readOnly) throw new Error('This pane is read-only.');
      const bytes = new TextEncoder().encode(text);
      for (const { terminal } of app.input.recipients(target, false)) terminal.send('sendBytes', bytes);
    },
  });
}
