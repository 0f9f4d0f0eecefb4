import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import { sendSignal } from '../../platform/send-signal.js';
import {
  addressOf,
  isPeerGone,
  isPrivateFolder,
  newEntryName,
  socketEntries,
  socketFolder,
} from '../../platform/control-socket.js';

const MAX_CONNECTIONS = 256;

/** The control socket. It takes connections as soon as it is made, so a first program can use it. */
export class ControlListener {
  readonly address: string;
  private readonly entry: string;
  private readonly server: Server;
  private readonly sockets = new Set<Socket>();

  constructor(primary: boolean, serve: (socket: Socket) => void, onError: (error: Error) => void) {
    const { platform } = process;
    const folder = socketFolder(platform, process.env);
    mkdirSync(folder, { mode: 0o700, recursive: true });
    if (!isPrivateFolder(platform, folder))
      throw new Error(`${folder} is not a folder that only you can open`);
    for (const { path, pid } of socketEntries(platform, folder))
      if (!sendSignal(pid, 0)) rmSync(path, { force: true });
    this.entry = join(folder, newEntryName(primary));
    this.address = addressOf(platform, this.entry);
    this.server = createServer({ allowHalfOpen: true }, (socket) => {
      this.sockets.add(socket);
      socket
        .on('error', (error) => isPeerGone(error) || onError(error))
        .on('close', () => this.sockets.delete(socket));
      serve(socket);
    });
    this.server.maxConnections = MAX_CONNECTIONS;
    this.server.on('error', onError).listen(this.address);
    if (platform === 'win32') writeFileSync(this.entry, '');
    else if (this.server.listening) chmodSync(this.entry, 0o600);
  }

  stopListening(): void {
    this.server.close();
    rmSync(this.entry, { force: true });
  }

  hangUp(): void {
    for (const socket of this.sockets) socket.destroy();
  }
}
