import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

/** As much as one direction has under way. More waits in the sender's socket, as on a real line. */
const WINDOW_BYTES = 256 * 1024;
const PACKET_BYTES = 4096;

/** A TCP relay to a loopback port of the test's own. Its settings hold for every connection, and may change at any time. */
export class SlowLink {
  /** In each direction, so a round trip takes twice this. */
  delayMs = 0;
  /** In each direction of each connection. */
  bytesPerSecond = Infinity;
  /** What has been sent, either way, and has not arrived. */
  heldBytes = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => this.accept(near));
  private stalled?: { over: Promise<void>; end(): void };

  private constructor(private readonly target: number) {}

  static async to(port: number) {
    const link = new SlowLink(port);
    await once(link.server.listen(0, '127.0.0.1'), 'listening');
    return link;
  }

  get port() {
    return (this.server.address() as AddressInfo).port;
  }

  /** Nothing passes, not even a close, and nothing is lost: what was sent arrives after `resume`. */
  stall() {
    if (this.stalled) return;
    let end!: () => void;
    this.stalled = { over: new Promise<void>((resolve) => (end = resolve)), end };
  }

  resume() {
    this.stalled?.end();
    this.stalled = undefined;
  }

  /** Cuts every connection, with whatever it had under way. */
  drop() {
    for (const socket of this.sockets) socket.destroy();
  }

  /** Cuts every connection, and is quick again. */
  reset() {
    this.drop();
    this.resume();
    this.delayMs = 0;
    this.bytesPerSecond = Infinity;
  }

  async close() {
    this.reset();
    await new Promise((closed) => this.server.close(closed));
  }

  private accept(near: Socket) {
    const far = connect({ port: this.target, host: '127.0.0.1', allowHalfOpen: true, noDelay: true });
    for (const socket of [near, far]) {
      this.sockets.add(socket);
      // `close` follows, and is passed on.
      socket.on('error', () => undefined).on('close', () => this.sockets.delete(socket));
    }
    this.carry(near, far);
    this.carry(far, near);
  }

  private carry(from: Socket, to: Socket) {
    let queue = Promise.resolve();
    let underWay = 0;
    let freeAt = 0;
    const pass = (length: number, arrive: () => unknown) => {
      const sentAt = performance.now();
      queue = queue.then(async () => {
        // Timers are late, so a line that was busy a moment ago is not taken for an idle one.
        freeAt = Math.max(freeAt, performance.now() - 20) + (1000 * length) / this.bytesPerSecond;
        const wait = Math.max(freeAt, sentAt + this.delayMs) - performance.now();
        if (wait > 0) await delay(wait);
        while (this.stalled) await this.stalled.over;
        await arrive();
      });
    };
    from.on('data', (chunk: Buffer) => {
      this.heldBytes += chunk.length;
      if ((underWay += chunk.length) > WINDOW_BYTES) from.pause();
      for (let at = 0; at < chunk.length; at += PACKET_BYTES) {
        const packet = chunk.subarray(at, at + PACKET_BYTES);
        pass(packet.length, async () => {
          await new Promise((written) => to.write(packet, written));
          this.heldBytes -= packet.length;
          if ((underWay -= packet.length) <= WINDOW_BYTES) from.resume();
        });
      }
    });
    from.on('end', () => pass(0, () => to.end()));
    from.on('close', () => pass(0, () => to.destroy()));
  }
}
