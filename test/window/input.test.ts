import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { makeHome, TestApp, until, xdotool } from '../support/app.js';

type Cell = [col: number, row: number];
type Board = 'clipboard' | 'primary';

const home = makeHome();
const inHome = (name: string) => join(home, name);
let app: TestApp;

beforeAll(async () => {
  mkdirSync(inHome('bin'));
  writeFileSync(inHome('opened'), '');
  writeFileSync(inHome('bin/xdg-open'), `#!/bin/sh\nprintf '%s\\n' "$@" >> ~/opened\n`, { mode: 0o755 });
  app = await TestApp.launch({
    home,
    config: 'security.clipboard_read = true\n[keys]\n"alt+enter" = { send = "\\u001b[custom" }',
    env: { PATH: `${inHome('bin')}:${process.env.PATH}`, DBUS_SESSION_BUS_ADDRESS: 'disabled:' },
  });
  await app.waitFor('$');
});

afterAll(async () => {
  await app.close();
  rmSync(home, { recursive: true, force: true });
});

const print = (text: string) => app.print(text);

/** The point of the display at a place in the grid, which may have fractions. */
async function pointAt([col, row]: Cell) {
  const { x, y } = await app.pointOf(app.page.locator('#stage'), 0, 0);
  const { padding, cell } = await app.stage();
  return {
    x: Math.round(x + padding.x + (col + 0.2) * cell.width),
    y: Math.round(y + padding.y + (row + 0.5) * cell.height),
  };
}

async function pointTo(cell: Cell, ...then: (string | number)[]) {
  const { x, y } = await pointAt(cell);
  await xdotool('mousemove', x, y, ...then);
}

const drag = async (from: Cell, to: Cell) => app.drag(await pointAt(from), await pointAt(to));

async function holding(modifier: string, act: () => Promise<unknown>) {
  await xdotool('keydown', modifier);
  await act().finally(() => xdotool('keyup', modifier));
}

async function readBoard(board: Board) {
  const read = promisify(execFile)('xclip', ['-o', '-selection', board], { timeout: 5000 });
  return (await read.catch(() => ({ stdout: '' }))).stdout;
}

/** xclip stays to serve the text until something else takes the clipboard or the display ends. */
async function setClipboard(text: string) {
  execFileSync('xclip', ['-selection', 'clipboard'], { input: text, stdio: ['pipe', 'ignore', 'ignore'] });
  const length = () => app.withElectron(async ({ clipboard }) => (await clipboard.readText()).length);
  await until(async () => (await length()) === text.length);
}

describe('in real programs', () => {
  /** The pointer turns into an arrow once a program tracks it. */
  const mouseTracked = (tracked = true) =>
    app.page.locator('.terminal[style*=default]').waitFor({ state: tracked ? 'attached' : 'detached' });

  test('a drag selects in neovim, and with Shift in the terminal', async () => {
    writeFileSync(inHome('text'), 'alpha beta gamma\ndelta\n');
    await app.type(`nvim --clean -n --cmd 'set mouse=a' text\n`);
    await app.waitFor(/^alpha beta gamma[^]*All/);
    await mouseTracked();
    // Neovim gives all the reports of one read the last one's position, so the press must arrive alone.
    await pointTo([6, 0], 'mousedown', 1);
    await app.waitFor('1,7');
    await pointTo([2, 1], 'mouseup', 1);
    await app.waitFor(/2,3[^]*VISUAL/);
    await app.type('d');
    await app.waitFor(/^alpha ta\n/);

    await holding('shift', () => drag([0, 0], [5, 0]));
    await expect.poll(() => readBoard('primary')).toBe('alpha');
    await app.type(':q!\n');
    await app.waitFor(/\$$/);
    await mouseTracked(false);
  });

  test('a drag in tmux reaches the clipboard through OSC 52', async () => {
    // tmux would take reports that come as fast as xdotool's for a paste.
    writeFileSync(
      inHome('tmux.conf'),
      'set -g mouse on\nset -g assume-paste-time 0\nset -s exit-unattached on\n',
    );
    await app.type(`tmux -S tmux.sock -f tmux.conf new 'echo one two three; read x'\n`);
    await app.waitFor(/^one two three/);
    await mouseTracked();
    await pointTo([4, 0], 'mousedown', 1);
    await pointTo([7, 0]);
    // tmux sends no OSC 52 for a drag that ends before copy mode has been drawn.
    await app.waitFor('[0/0]');
    await xdotool('mouseup', 1);
    await expect.poll(() => readBoard('clipboard')).toMatch(/^two ?$/);
    await app.type('\n');
    await app.waitFor(/\[exited]\n\$$/);
  });
});

describe('with a program that records its input', () => {
  const file = inHome('received');
  const received = () => readFileSync(file, 'utf8');

  /** Checks everything that the program got, ending with a key so that nothing can still be on its way. */
  async function expectReceived(bytes: string) {
    await expect.poll(received).toContain(bytes);
    await app.press('F12');
    await expect.poll(received).toBe(`${bytes}\x1b[24~`);
    writeFileSync(file, '');
  }

  beforeAll(async () => {
    await app.type('stty raw -echo; echo recording$?; exec cat >> received\n');
    await app.waitFor('recording0');
  });
  beforeEach(async () => {
    await print('\x1bc');
    writeFileSync(file, '');
  });

  describe('in other layouts', () => {
    afterEach(() => void execFileSync('setxkbmap', ['us', '-option', '']));

    // Numbers are X keycodes, so they name the same physical keys in every layout.
    test('German AltGr, dead keys and Ctrl+Z', async () => {
      execFileSync('setxkbmap', ['de']);
      await app.press('108+24', '21', '26', '34', '37+29');
      await expectReceived('@éü\x1a');
    });

    test('Compose and chained dead keys type what the system makes of them', async () => {
      execFileSync('setxkbmap', ['us', '-option', 'compose:menu']);
      await app.press('135', '48', '26', '135', '20', '50+60', '26');
      await expectReceived('é→e');
      execFileSync('setxkbmap', ['us(intl)']);
      await app.press('50+15', '48', '26', '48', '65', '26');
      await expectReceived("ế'e");
    });

    test('under the kitty protocol a composed character is text, and the next key is a key', async () => {
      execFileSync('setxkbmap', ['us', '-option', 'compose:menu']);
      await print('\x1b[>27u');
      await app.press('135', '48', '26', '26');
      await expect.poll(received).toBe('\x1b[0;;233u\x1b[101;;101u\x1b[101;1:3u');
    });

    test('Russian text, Ctrl+C and shortcuts', async () => {
      await setClipboard('pasted');
      execFileSync('setxkbmap', ['ru']);
      await app.press('54', '37+54', '37+50+55');
      await expectReceived('с\x03pasted');
    });
  });

  test('the kitty protocol gets releases and unshifted keys, and nothing of a bound key', async () => {
    await print('\x1b[>7u');
    await xdotool(
      'keydown',
      'shift',
      'key',
      'Return',
      'keydown',
      'ctrl',
      'key',
      12,
      'keyup',
      'ctrl',
      'keyup',
      'shift',
    );
    await app.press('alt+Return');
    await expect
      .poll(received)
      .toMatch(/^\x1b\[13;2u\x1b\[13;2:3u\x1b\[51:35;6u\x1b\[51:35;6:3u\x1b\[custom$/);
  });

  test('a composition sits at the cursor and commits once, while the screen is redrawn', async () => {
    const session = await app.page.context().newCDPSession(app.page);
    await print('\x1b[?1049h\x1b[?25l\x1b[2;2H\x1b[48;2;1;2;3m \x1b[m\x1b[6;11H');
    await until(async () => (await app.pixels()).count(0x010203));
    const { foreground } = await app.main((app) => app.settings.theme);
    for (const text of ['k', 'かん', '漢字']) {
      await session.send('Input.imeSetComposition', {
        text,
        selectionStart: text.length,
        selectionEnd: text.length,
      });
      await print('\x1b[2J\x1b[6;11H');
    }
    await until(async () => {
      const pixels = await app.pixels();
      return pixels.count(0x010203) === 0 && pixels.count(foreground) > 0;
    });
    const [field, cursor] = [
      await app.pointOf(app.page.locator('textarea.keyboard'), 0, 0.5),
      await pointAt([10, 5]),
    ];
    expect(Math.hypot(field.x - cursor.x, field.y - cursor.y)).toBeLessThan(4);
    await session.send('Input.insertText', { text: '漢字' });
    await expectReceived('漢字');
  });

  test('a tracking program gets buttons and one report a notch', async () => {
    await print('\x1b[?1000;1006h');
    await pointTo([4, 2], 'click', 2, 'click', 4);
    await expectReceived('\x1b[<1;5;3M\x1b[<1;5;3m\x1b[<64;5;3M');
  });

  test('focus is reported', async () => {
    await print('\x1b[?1004h');
    const { rows } = await app.size();
    await app.action('new_tab');
    await until(async () => (await app.size()).rows < rows);
    await app.action('close_pane');
    // The tab bar must be gone again before another test aims the pointer.
    await until(async () => (await app.size()).rows === rows);
    await expectReceived('\x1b[O\x1b[I');
  });

  test('a selection is drawn, copied, and pasted with the middle button', async () => {
    const { selectionBackground } = await app.main((app) => app.settings.theme);
    await print(`say ${'漢字'.repeat(50)} end`);
    await pointTo([6, 1], 'click', '--repeat', 2, '--delay', 10, 1);
    await expect.poll(() => readBoard('primary')).toBe('漢字'.repeat(50));
    await until(async () => (await app.pixels()).count(selectionBackground) > 1000);
    await app.press('ctrl+shift+c', 'ctrl+shift+v');
    await expect.poll(() => readBoard('clipboard')).toBe('漢字'.repeat(50));
    await xdotool('click', 2);
    await expectReceived('漢字'.repeat(100));
  });

  test("a program can set the selection's colours", async () => {
    await print('\x1b]17;orange\x07\x1b]19;navy\x07██████ a            b');
    await pointTo([2, 0], 'click', '--repeat', 3, '--delay', 10, 1);
    await until(async () => (await app.pixels()).count(0x000080) > 300);
    await until(async () => (await app.pixels()).count(0xffa500) > 1000);
  });

  test('the wheel scrolls history, and a drag past the top scrolls on', async () => {
    const { rows } = await app.size();
    await print(Array.from({ length: rows + 12 }, (_, index) => `line ${index}`).join('\r\n'));
    await pointTo([7, 1], 'click', 4, 'mousedown', 1);
    await pointTo([0, -1]);
    await until(() =>
      app.main(async (app) =>
        (await app.focused()!.pane.terminal!.call('selectionText')).startsWith('line 0'),
      ),
    );
    await xdotool('mouseup', 1);
    await expect.poll(() => readBoard('primary')).toMatch(/^line 0\n[^]*line 10$/);
  });

  test('several lines are pasted only once confirmed', async () => {
    await setClipboard('one\ntwo');
    for (const answer of ['Cancel', 'Paste']) {
      await app.press('ctrl+shift+v');
      await app.page.getByRole('alertdialog').getByRole('button', { name: answer }).click();
    }
    await expectReceived('one\rtwo');
  });

  test('10 MB arrives whole and before the next key, and 17 MB is refused with the reason', async () => {
    const text = '0123456789abcdé\t'.repeat(600_000);
    const expected = Buffer.from(`\x1b[200~${text}\x1b[201~x`);
    await print('\x1b[?2004h');
    await setClipboard(text);
    await app.press('ctrl+shift+v', 'x');
    await until(() => statSync(file).size >= expected.length);
    expect(readFileSync(file).equals(expected)).toBe(true);

    writeFileSync(file, '');
    await app.withElectron(({ clipboard }) => clipboard.writeText('x'.repeat(17 * 2 ** 20)));
    await app.press('ctrl+shift+v');
    await app.page.getByText(/Not pasted: .*16 MiB/).waitFor();
    await expectReceived('');
  });

  test('a program that may read the clipboard is answered', async () => {
    await setClipboard('hi');
    await print('\x1b]52;c;?\x07');
    await expectReceived('\x1b]52;c;aGk=\x07');
  });

  test('dropped files are pasted as quoted paths', async () => {
    writeFileSync(inHome("it's $x"), '');
    const session = await app.page.context().newCDPSession(app.page);
    const data = { items: [], files: [inHome("it's $x"), file], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    }
    await expectReceived(`'${home}/it'\\''s $x' ${file} `);
  });

  test('a link is copied from the context menu', async () => {
    await print('https://d.invalid/');
    await pointTo([5, 0]);
    await app.page.getByRole('tooltip').waitFor();
    await xdotool('click', 3);
    await app.page.getByRole('menuitem', { name: 'Copy Link' }).click();
    await expect.poll(() => readBoard('clipboard')).toBe('https://d.invalid/');
  });

  test('links show their target and open on Ctrl+click, other schemes after a question', async () => {
    const opened = () => readFileSync(inHome('opened'), 'utf8');
    await print('https://a.invalid/$(x);y\r\n\x1b]8;;made-up://b\x07https://c.invalid\x1b]8;;\x07');
    await holding('ctrl', () => pointTo([3, 0], 'click', 1));
    await expect.poll(opened).toBe('https://a.invalid/$(x);y\n');

    await pointTo([3, 1]);
    await app.page.getByRole('tooltip').getByText('made-up://b').waitFor();
    await holding('ctrl', () => xdotool('click', 1));
    const open = app.page.getByRole('alertdialog').getByRole('button', { name: 'Open' });
    await open.waitFor();
    expect(opened()).not.toContain('made-up');
    await open.click();
    await expect.poll(opened).toContain('made-up://b\n');
  });
});
