import { connect } from 'node:net';
import { addressOf, isPeerGone, socketEntries, socketFolder } from '../../../platform/control-socket.js';
import { CONTROL_VERSION, jsonLine } from '../../../protocol/control.js';
import type { Log } from '../../log.js';

const PATIENCE_MS = 5000;

export function askOthersToReattach(log: Log): void {
  const { platform, env } = process;
  const request = jsonLine({ version: CONTROL_VERSION, call: 'reattach' });
  for (const { path, primary } of socketEntries(platform, socketFolder(platform, env))) {
    if (primary) continue;
    const socket = connect(addressOf(platform, path)).setTimeout(PATIENCE_MS);
    for (const event of ['data', 'timeout']) socket.on(event, () => socket.destroy());
    socket.on('error', (error) => isPeerGone(error) || log.error('reaching another instance', error));
    socket.write(request);
  }
}
