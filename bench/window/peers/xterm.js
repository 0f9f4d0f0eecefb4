// xterm.js in Electron, wired to node-pty in the usual way.
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, ipcMain, Menu } from 'electron';
import pty from 'node-pty';

const { program, cols, rows } = JSON.parse(process.argv.at(-1));
/** xterm.js discards output that it is too far behind on, so reading pauses at this many characters. */
const HIGH_WATER = 1_000_000;

Menu.setApplicationMenu(null);
void app.whenReady().then(async () => {
  const webPreferences = { nodeIntegration: true, contextIsolation: false };
  const window = new BrowserWindow({ width: 9 * cols + 30, height: 18 * rows + 20, webPreferences });
  await window.loadFile(fileURLToPath(new URL('xterm.html', import.meta.url)), { query: { cols, rows } });

  const child = pty.spawn(program[0], program.slice(1), { cols, rows, name: 'xterm-256color' });
  let unparsed = 0;
  child.onData((data) => {
    window.webContents.send('output', data);
    if ((unparsed += data.length) > HIGH_WATER) child.pause();
  });
  ipcMain.on('parsed', (_, length) => (unparsed -= length) < HIGH_WATER / 2 && child.resume());
  ipcMain.on('input', (_, data) => child.write(data));
  child.onExit(() => app.exit());
  app.on('will-quit', () => child.destroy());
});
