// What Candela does for Windows's shells, with the platform passed in. test/wine runs the rest.
import { win32 } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import settings from '../../src/cli/headless/default-settings.precomputed.js';
import { buildKeymap } from '../../src/config/keys/keymap.js';
import { configSchema } from '../../src/config/schema.js';
import { quotePaths } from '../../src/platform/shell-quote.js';
import { isPlainShell } from '../../src/main/restore/fitting.js';
import { systemProfile } from '../../src/main/places/system-shells.js';
import { paneCalls } from '../../src/pane/calls.js';
import { watchCmdPrompts } from '../../src/pane/shell/cmd-prompt.js';
import { markedForeground } from '../../src/pane/shell/marked-foreground.js';
import { Pane, type Program } from '../../src/pane/pane.js';
import { PendingLines } from '../../src/pane/shell/pending-lines.js';
import { withShellIntegration } from '../../src/pty/launch/shell-integration.js';
import { windowsDirectories } from '../../src/pty/launch/windows/paths.js';
import { describeWindowsProgram } from '../../src/pty/launch/windows/program.js';
import { sharingOwnVariables, startingAtHome } from '../../src/pty/launch/windows/wsl.js';
import { sizeOf } from '../support/terminal.js';

const GIT_BASH = 'C:\\Program Files\\Git\\bin\\bash.exe';
const mark = (text: string) => `\x1b]133;${text}\x07`;

function windowsPane([program, ...args]: string[], console: Partial<Program> = {}) {
  const pane = new Pane({
    size: sizeOf(20, 5),
    settings,
    program: { send() {}, reply() {}, resize() {}, ...console },
    emit() {},
    hostname: 'pc',
    windowsDirectory: windowsDirectories(describeWindowsProgram(program, args, { Temp: 'C:\\Temp' }).root),
  });
  return {
    pane,
    calls: paneCalls(pane),
    write: (text: string) => pane.write(Buffer.from(text)),
    foreground: () => markedForeground(pane.terminal, { name: program, isShell: true }),
  };
}

test.each([
  [['pwsh.exe'], '7;file://PC/C:/Users/Zo%C3%AB', 'C:\\Users\\Zoë'],
  [['pwsh.exe'], '7;file://pc///wsl.localhost/Debian/home', '\\\\wsl$\\Debian\\home'],
  [['pwsh.exe'], '7;file://pc///server/share', undefined],
  [['pwsh.exe'], '7;file://pc/home/me', undefined],
  [['cmd.exe'], '9;9;D:\\100%25; sure', 'D:\\100%25; sure'],
  [['cmd.exe'], '9;9;"D:\\"', 'D:\\'],
  [['cmd.exe'], '9;9;\\\\server\\share', undefined],
  [['cmd.exe'], '9;9;\\\\wsl$.example\\share', undefined],
  [['cmd.exe'], '9;9;relative', undefined],
  [[GIT_BASH], '7;file://pc/c/Users/me', 'C:\\Users\\me'],
  [[GIT_BASH], '7;file://pc/d', 'D:\\'],
  [[GIT_BASH], '7;file://pc/usr/bin', 'C:\\Program Files\\Git\\usr\\bin'],
  [[GIT_BASH], '7;file://pc/tmp/a', 'C:\\Temp\\a'],
  [[GIT_BASH], '7;file://pc//server/share', undefined],
  [[GIT_BASH], '7;file://elsewhere/c/Users', undefined],
  [['C:\\cygwin64\\bin\\zsh.exe'], '7;file://pc/cygdrive/e/x', 'E:\\x'],
  [['C:\\msys64\\usr\\bin\\bash.exe'], '7;file://pc/home/me', 'C:\\msys64\\home\\me'],
  [['wsl.exe', '-d', 'Debian'], '7;file://pc/mnt/c/src', 'C:\\src'],
  [['wsl.exe', '-d', 'Debian'], '7;file://pc/c/src', '\\\\wsl$\\Debian\\c\\src'],
  [['wsl.exe', '-d', 'Debian'], '7;file://pc/../../x', '\\\\wsl$\\Debian\\x'],
  [['wsl.exe', '-d', 'Debian'], '7;file://pc/a\\b', undefined],
  [['wsl.exe'], '7;file://pc/home', undefined],
  [['wsl.exe'], '9;9;//wsl$/Arch/\x07\x1b]7;file://pc/home', '\\\\wsl$\\Arch\\home'],
])('%j reports %j as %s', (start, report, expected) => {
  const { pane, write } = windowsPane(start);
  write(`\x1b]9;9;C:\\before\x07\x1b]${report}\x07`);
  expect(pane.terminal.directory).toBe(expected);
});

test('no report names a server, and a WSL directory that is dropped back is the one reported', () => {
  const pieces = fc.constantFrom('/', '\\', '..', '.', 'wsl$', 'c', 'C:', 'mnt', '?', 'UNC', 'host');
  const roots = fc.constantFrom(['cmd.exe'], [GIT_BASH], ['wsl.exe', '-d', 'Debian']);
  fc.assert(
    fc.property(roots, fc.array(pieces), ([program, ...args], parts) => {
      const path = windowsDirectories(describeWindowsProgram(program, args, {}).root)(parts.join(''));
      if (path) expect(win32.resolve(path)).toMatch(/^([a-z]:|\\\\wsl\$)\\/i);
    }),
    { seed: 1, numRuns: 2000 },
  );
  const inDebian = windowsDirectories({ kind: 'wsl', distribution: 'Debian' });
  for (const path of ['/mnt/c/src/a', '/home/me', '/mnt/wsl'])
    expect(quotePaths([inDebian(path)!], 'wsl')).toBe(`${path} `);
});

test.each([
  ['npm run dev', 'npm'],
  ["& 'C:\\Program Files\\a b.exe' -x", 'a b'],
  ['.\\build.EXE', 'build'],
  ['CC=clang make', 'make'],
  ['', 'A program'],
])('while %j runs, the foreground is %s', (line, name) => {
  const { write, foreground } = windowsPane(['pwsh']);
  write(`${mark('A')}> ${mark('B')}`);
  expect(foreground().isShell).toBe(true);
  write(mark(`C;cmdline_url=${encodeURIComponent(line)}`));
  expect(foreground()).toEqual({ name, isShell: false });
  write(mark('D;0'));
  expect(foreground().isShell).toBe(true);
});

test('without marks, a full-screen program still counts as running', () => {
  const { write, foreground } = windowsPane(['wsl']);
  write('\x1b[?1049h');
  expect(foreground()).toEqual({ name: 'A program', isShell: false });
});

test.each([
  [['cmd.exe'], false, true],
  [['cmd.exe', '/d'], false, true],
  [['cmd.exe', '/k', 'vars.bat'], false, false],
  [['cmd.exe', '/C', 'npm start'], true, false],
  [['pwsh.exe', '-File', 'a.ps1'], true, false],
  [['pwsh.exe', '-NoExit', '-Command', 'vars'], false, false],
  [[GIT_BASH, '--login', '-i'], false, true],
  [[GIT_BASH, '-lc', 'make'], true, false],
  [['wsl.exe', '~', '-d', 'Debian', '-u', 'root'], false, true],
  [['wsl.exe', '-d', 'Debian', 'htop'], true, false],
  [['wsl.exe', '-e', 'htop'], true, false],
  [['wsl.exe', '--shutdown'], true, false],
])('%j: closing asks %s, restored %s', ([program, ...args], asks, restored) => {
  expect(describeWindowsProgram(program, args, {}).runsCommand).toBe(asks);
  expect(isPlainShell({ program, args, env: {} })).toBe(restored);
});

test("cmd's commands are found from its prompts alone, however the output is cut", async () => {
  const start = {
    program: 'cmd.exe',
    args: [],
    env: { Prompt: '$P$G' },
    windows: describeWindowsProgram('cmd.exe', [], {}),
  };
  const { env, windows } = withShellIntegration(start, '', 'win32');
  expect(env).toEqual(start.env);
  const prompt = 'C:\\>';
  const lines = Array.from({ length: 9 }, (_, index) => `line ${index}\n`).join('');
  const running = `${prompt}\r\n${prompt}ping -t a-name-that-wraps\r\n${lines.replaceAll('\n', '\r\n')}`;
  for (const step of [1, 7, running.length]) {
    const { pane, calls, write, foreground } = windowsPane(['cmd']);
    watchCmdPrompts(pane, windows.prompt!);
    for (let at = 0; at < running.length; at += step) write(running.slice(at, at + step));
    expect(foreground()).toEqual({ name: 'ping', isShell: false });
    write(`${prompt}dir`);
    expect(foreground().isShell).toBe(true);
    expect(calls.listCommands()).toHaveLength(1);
    expect(await calls.lastCommand()).toMatchObject({ text: 'ping -t a-name-that-wraps', output: lines });
  }
});

test.each([
  ['$P$G', 'D:\\a b\\漢字>', 'D:\\a b\\漢字'],
  ['$p$g', '(venv) D:\\src>', 'D:\\src'],
  ['$E[32m$P$E[0m$G$S', '\x1b[32mD:\\src\x1b[0m> ', 'D:\\src'],
  ['[$T$H$H$H] $P$_$+$$ ', '[ 9:41:07] D:\\a b\r\n+$ ', 'D:\\a b'],
  ['$P$S', 'D:\\a b ', 'D:\\a b'],
  ['$G', '>', undefined],
])('the PROMPT %s is recognised, and other output is not', async (codes, prompt, directory) => {
  const { pane, calls, write, foreground } = windowsPane(['cmd']);
  watchCmdPrompts(pane, codes);
  for (const part of [prompt, 'npm t\r\n', '> test\r\nC:\\a.js:1\r\n']) write(part);
  expect(foreground().name).toBe('npm');
  write(prompt);
  expect(foreground().isShell).toBe(true);
  expect(await calls.lastCommand()).toMatchObject({ text: 'npm t', output: '> test\nC:\\a.js:1\n' });
  expect(pane.terminal.directory).toBe(directory);
  for (const part of ['cls\r\n', '\x1b[H\x1b[2J\x1b[3J\r\n', prompt]) write(part);
  expect(foreground().isShell).toBe(true);
});

test('Enter sent as a Windows key record is a line that the shell has yet to run', () => {
  const { pane, write } = windowsPane(['pwsh']);
  const pending = new PendingLines(pane);
  write(`\x1b[?9001h${mark('A')}> ${mark('B')}`);
  pane.send('\x1b[13;28;13;0;0;1_');
  expect(pending.doneAt()).toBe(0);
  pane.send('\x1b[13;28;13;1;0;1_');
  expect(pending.doneAt()).toBe(Infinity);
});

test.each([
  ['bundled', 'cursor: 0,2\n>\n', 1],
  ['system', 'cursor: 4,2\n3\n4\n5\ntwo-line\n>\n', 0],
] as const)('Clear History leaves the cursor where the %s ConPTY has it', (conpty, screen, told) => {
  const clearConsole = vi.fn();
  const { calls, write } = windowsPane(['pwsh'], { conpty, clearConsole });
  write(`1\r\n2\r\n3\r\n4\r\n5\r\n${mark('A')}two-line\r\n> ${mark('B')}`);
  calls.clearHistory();
  expect(calls.screenText({ history: true })).toContain(screen);
  write('\x1b[?1049h');
  calls.clearHistory();
  expect(clearConsole).toHaveBeenCalledTimes(told);
});

test("WSLENV keeps the user's entries, and never grows twice", () => {
  const env = { WslEnv: 'colorterm/u:A/p', COLORTERM: 'x', CANDELA_PANE: '1', PATH: 'C:\\', B: '' };
  const shared = sharingOwnVariables(env, ['PATH', 'B']);
  expect(shared).toEqual({ ...env, WslEnv: 'colorterm/u:A/p:CANDELA_PANE:B' });
  expect(sharingOwnVariables(shared, ['B'])).toEqual(shared);
});

test('WSL starts in its own home only in place of the Windows one', () => {
  expect(startingAtHome([], 'c:\\users\\ME', 'C:\\Users\\me')).toEqual(['~']);
  expect(startingAtHome([], 'C:\\src', 'C:\\Users\\me')).toEqual([]);
  expect(startingAtHome(['--cd', '/'], 'C:\\', 'C:\\')).toEqual(['--cd', '/']);
});

test("Git Bash is found beside git, never as WSL's bash.exe, and keys may name it only on Windows", () => {
  const files = ['C:\\Windows\\System32\\bash.exe', 'D:\\Git\\cmd\\git.exe', 'D:\\Git\\bin\\bash.exe'];
  const env = { Path: 'C:\\Windows\\System32;D:\\Git\\cmd' };
  const find = (name: string) => systemProfile(name, env, (path) => files.includes(path))?.program;
  expect(['Git Bash', 'PowerShell', 'WSL: --help'].map(find)).toEqual([files[2], undefined, undefined]);
  const config = configSchema.parse({ keys: { f5: { action: 'new_tab', profile: 'Git Bash' } } });
  const report = vi.fn();
  buildKeymap(config, 'win32', report);
  expect(report).not.toHaveBeenCalled();
  buildKeymap(config, 'linux', report);
  expect(report).toHaveBeenCalledOnce();
});
