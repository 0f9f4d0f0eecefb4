// The least that an Electron app can do: one window of the same size, with a page of the marker colour.
import { app, BrowserWindow } from 'electron';

void app.whenReady().then(() => {
  const window = new BrowserWindow({ width: 660, height: 450 });
  return window.loadURL('data:text/html,<body style="background: magenta">');
});
