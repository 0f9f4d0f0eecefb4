import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { type Bridge, IPC_CHANNEL } from '../../protocol/window.js';

/**
 * Runs in the page's own world, from its source text. The port lives there so that no message is copied between worlds,
 * and its other end goes by way of this world to main.
 */
function buildBridge(pathOf: Bridge['pathOf']): void {
  const { port1: port, port2: farPort } = new MessageChannel();
  const candela: Bridge = {
    post: (envelope) => port.postMessage(envelope),
    listen: (listener) => void (port.onmessage = ({ data }) => listener(data)),
    pathOf,
  };
  Object.assign(window, { candela });
  window.postMessage(null, '/', [farPort]);
}

addEventListener('message', ({ ports }) => ipcRenderer.postMessage(IPC_CHANNEL, null, [...ports]), {
  once: true,
});
contextBridge.executeInMainWorld({
  func: buildBridge,
  args: [(file: File) => webUtils.getPathForFile(file)],
});
