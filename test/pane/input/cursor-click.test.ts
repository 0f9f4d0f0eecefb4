import { describe, expect, test } from 'vitest';
import { mark, startShell } from '../shell/support.js';
import { openPane } from '../support.js';

const PROMPT = `old\n${mark('A')}$ ${mark('B')}`;
const arrows = (steps: number) => (steps < 0 ? '\x1b[D' : '\x1b[C').repeat(Math.abs(steps));

test.each([
  ['in the text', 'echo hi', [4, 1], -5],
  ['in the prompt', 'echo', [0, 1], -4],
  ['past the end', 'echo\b\b\b', [15, 1], 3],
  ['across a wrap', 'x'.repeat(25), [3, 1], -24],
  ['on half of a wide character', 'a漢字e\u0301', [4, 1], -3],
  ['on a suggestion', 'ec\x1b[90mho hi\x1b[m\x1b[6D', [8, 1], 1],
  ['before a right-hand prompt', 'ab        12:00\x1b[4G', [13, 1], 1],
  ['a line up', 'ab\ncd', [3, 1], -4],
  ['above a continuation prompt', `a\n${mark('P;k=s')}> ${mark('B')}b`, [2, 1], 0],
  ['in old output', 'echo', [1, 0], 0],
  ['below the command', 'echo\b\b', [1, 3], 0],
  ['while it runs', `cat\n${mark('C')}abc`, [0, 2], 0],
])('a click %s', (_, typed, place, steps) => {
  const { mouse, takeSent } = openPane(PROMPT + typed, { cols: 20, rows: 5 });
  mouse.click(place as [number, number]);
  expect(takeSent()).toBe(arrows(steps));
});

test('a drag, the click that ends it, a read-only pane and the setting move nothing', () => {
  const pane = openPane(`${PROMPT}echo hi`);
  pane.mouse.drag([2, 1], [5, 1]);
  pane.mouse.click([3, 1]);
  pane.calls.setReadOnly(true);
  pane.mouse.click([3, 1]);
  const off = openPane(`${PROMPT}echo hi`, { config: { mouse: { click_moves_cursor: false } } });
  off.mouse.click([3, 1]);
  expect(pane.takeSent() + off.takeSent()).toBe('');
});

describe.skipIf(process.platform === 'win32')('in a real shell', () => {
  test.each([
    ['bash', { '.bashrc': "PS1='mine> '" }],
    ['zsh', { '.zshrc': "PS1='mine> '" }],
    ['fish', { '.config/fish/config.fish': "function fish_prompt; printf 'mine> '; end; set fish_greeting" }],
  ])('%s types where the click was, in a command that wraps', async (program, files) => {
    const shell = await startShell(program, files);
    const tail = `${'y'.repeat(60)}end`;
    shell.send(`echo 漢ab${tail}`);
    await shell.shows('yend');
    const place = { row: 0.5, col: 14.2, mods: 0, button: 'left' } as const;
    shell.pane.send('pointer', { type: 'press', clicks: 1, ...place });
    shell.pane.send('pointer', { type: 'release', ...place });
    expect((await shell.run('X')).output).toBe(`漢aXb${tail}\n`);
  });
});
