// Keeps the app from opening windows until Playwright is attached. It can miss a navigation that is under way
// as it attaches, and then waits for ever.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- Electron's `-r` takes CommonJS.
const { app } = (globalThis.electronModule = require('electron'));

const ready = app.whenReady();
let isReleased = false;
const released = new Promise((resolve) => (globalThis.releaseReady = resolve))
  .then(() => ready)
  .then(() => void (isReleased = true));
app.whenReady = () => released;
app.isReady = () => isReleased;
