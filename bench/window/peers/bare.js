// The least that Chromium needs to change a few pixels: no program, no text, and nothing that leaves the page.
import { fileURLToPath } from 'node:url';
import { app, BrowserWindow, Menu } from 'electron';

const { program } = JSON.parse(process.argv.at(-1));

Menu.setApplicationMenu(null);
void app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 660, height: 450 });
  return window.loadFile(fileURLToPath(new URL('bare.html', import.meta.url)), {
    query: { hertz: program[0] },
  });
});
