import { launchEnvironment } from '../../../platform/launch-environment.js';
import { hostName, type RemoteHost } from '../../../protocol/remote.js';
import { forward, freePort } from '../../../ssh/forward.js';
import { sshSettings } from '../../../ssh/settings.js';
import { openSockets } from '../../../ssh/sharing.js';
import type { AppWindow } from '../../windows/app-window.js';
import { type Loopback, throughPort } from '../input/loopback.js';

const MAX_REMEMBERED = 256;
const OPEN_HERE = 'Open on This Machine';

async function socketsOf(host: RemoteHost, env: NodeJS.ProcessEnv): Promise<string[]> {
  const settings = await sshSettings(host.options, host.destination, env);
  return settings ? openSockets(host, settings, env) : [];
}

/** Opens the `localhost` links of other machines. */
export class Forwards {
  /** This machine's port, for each port of a host that the user has had forwarded. */
  private readonly ports = new Map<string, number>();

  /** Gives the address to open in place of `url`, if the user wants any. `host` is absent for a machine out of reach. */
  async resolve(
    window: AppWindow,
    url: string,
    { address, port }: Loopback,
    host: RemoteHost | undefined,
  ): Promise<string | undefined> {
    const env = launchEnvironment();
    const sockets = host && port ? await socketsOf(host, env) : [];
    if (!host || sockets.length === 0) {
      const reason = !host
        ? 'This link came from another machine or a container, to which Candela has no connection.'
        : `This link is on ${hostName(host)}. ${port ? 'Candela has no shared connection to forward it over.' : 'It names no port to forward.'}`;
      const message = `${reason} It opens the right thing here only if you have forwarded or published its port.`;
      const question = { title: "Open This Machine's Port?", message, detail: url, accept: OPEN_HERE };
      return (await window.confirm(question)) ? url : undefined;
    }
    const to = `${address}:${port}`;
    const key = JSON.stringify([host, to]);
    const known = this.ports.get(key);
    if (known === undefined) {
      const answer = await window.choose({
        title: `Forward Port ${port} of ${hostName(host)}?`,
        message:
          'A free port of this machine will lead there while the connection lasts, and the link opens through it.',
        detail: url,
        accept: 'Forward and Open',
        alternative: OPEN_HERE,
      });
      if (answer !== 'accept') return answer && url;
    }
    for (const local of [...(known ? [known] : []), await freePort()]) {
      for (const socket of sockets) {
        if (!(await forward(socket, local, to, env))) continue;
        this.ports.set(key, local);
        if (this.ports.size > MAX_REMEMBERED) this.ports.delete([...this.ports.keys()][0]);
        return throughPort(url, local);
      }
    }
    throw new Error(`ssh could not forward port ${port} of ${hostName(host)}.`);
  }
}
