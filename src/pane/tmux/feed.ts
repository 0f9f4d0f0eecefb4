import type { MessagePort } from 'node:worker_threads';
import { captureCommands, parseCapture } from '../../tmux/capture.js';
import type { Grid } from '../../tmux/layout.js';
import type { FromPane, ToPane } from '../../tmux/messages.js';
import type { SessionProcesses } from '../../tmux/processes.js';
import { type ControlProtocol, textOf } from '../../tmux/protocol.js';
import { paneTarget, quoted, sendKeys, textFormat } from '../../tmux/words.js';

/** With more than this unparsed, a pane is paused, and later catches up from what tmux holds. */
const MAX_BEHIND_BYTES = 8 * 1024 * 1024;
/** tmux's parser takes time by the square of a command's words. */
const KEYS_PER_COMMAND = 256;
const FOCUS_REPORT = /^\x1b\[[IO]$/;

export interface FeedOwner {
  readonly protocol: ControlProtocol;
  readonly token: string;
  readonly reportsFocus: boolean;
  historyLines(): number;
  processes(): Promise<SessionProcesses | undefined>;
  /** Runs one capture at a time, so that keys get through between them. */
  inTurn(load: () => Promise<void>): void;
  noteInput(feed: Feed, delivered: Promise<unknown>): void;
}

const ignore = (): void => undefined;

/** The gateway's end of one tmux pane. */
export class Feed {
  /** The rows of its cell in the layout that are not its own, as with `pane-border-status`. */
  borderRows = 0;
  isInMode = false;
  /** Its window is the current one, and another client may have sized it. */
  isShared = false;
  receivedBytes = 0;
  /** `stale` drops output, since a capture is needed anyway. `capturing` keeps it for after the capture. */
  private phase: 'live' | 'stale' | 'capturing';
  private port: MessagePort | undefined;
  private grid: Grid | undefined;
  /** What has not been posted yet. */
  private held: ToPane[] = [];
  private gathered: Uint8Array[] = [];
  private unparsedBytes = 0;
  private isLoading = false;
  private isResting = false;
  private writing: Promise<unknown> = Promise.resolve();

  /** A pane that `isNew` has been heard from its first byte, which tells more than a capture. */
  constructor(
    private readonly id: number,
    private readonly owner: FeedOwner,
    isNew: boolean,
  ) {
    this.phase = isNew ? 'live' : 'stale';
  }

  connect(port: MessagePort): void {
    if (this.port) {
      this.fallBehind();
      // The terminal before may have closed, and will never report what it was sent.
      this.unparsedBytes = 0;
    }
    this.close();
    this.port = port;
    port.on('message', (message: FromPane) => this.receive(message));
    this.flush();
    this.catchUp();
  }

  close(): void {
    this.port?.close();
    this.port = undefined;
  }

  output(escaped: Uint8Array): void {
    if (this.phase === 'stale') return;
    this.gathered.push(escaped);
    this.receivedBytes += escaped.length;
    this.unparsedBytes += escaped.length;
    if (this.unparsedBytes > MAX_BEHIND_BYTES) this.pause();
  }

  resize(grid: Grid): void {
    if (grid.cols === this.grid?.cols && grid.rows === this.grid.rows) return;
    this.grid = grid;
    this.flush();
    this.held.push({ type: 'grid', grid });
    this.flush();
  }

  /** Call before the bytes that `output` was given go out of date. */
  flush(): void {
    if (this.gathered.length > 0) this.held.push({ type: 'output', bytes: joined(this.gathered.splice(0)) });
    if (!this.port || this.phase === 'capturing') return;
    for (const message of this.held.splice(0))
      this.port.postMessage(message, 'bytes' in message ? [message.bytes.buffer as ArrayBuffer] : []);
  }

  /** tmux has paused the pane, unasked or not. */
  notePaused(): void {
    // The pause with which a load begins is announced within its reply.
    if (this.phase === 'stale') return;
    this.fallBehind();
    this.catchUp();
  }

  /** Keeps the pane's output off the connection, until it is called again with false. */
  rest(isResting: boolean): void {
    if (isResting === this.isResting) return;
    this.isResting = isResting;
    if (isResting) this.pause();
    else this.catchUp();
  }

  private setFlow(state: 'pause' | 'continue'): string {
    return `refresh-client -A '%${this.id}:${state}'`;
  }

  private pause(): void {
    this.fallBehind();
    this.owner.protocol.request([this.setFlow('pause')], ignore).catch(ignore);
    this.catchUp();
  }

  private fallBehind(): void {
    if (this.phase === 'live') this.flush();
    for (const bytes of this.gathered.splice(0)) this.unparsedBytes -= bytes.length;
    for (const message of this.held)
      if (message.type === 'output') this.unparsedBytes -= message.bytes.length;
    this.held = this.held.filter(({ type }) => type === 'grid').slice(-1);
    this.phase = 'stale';
  }

  private catchUp(): void {
    if (this.phase !== 'stale' || this.isLoading || this.isResting || this.unparsedBytes > 0 || !this.port)
      return;
    this.isLoading = true;
    this.owner.inTurn(() =>
      this.load().then(() => {
        this.isLoading = false;
        this.catchUp();
        // On an error the pane has gone.
      }, ignore),
    );
  }

  /**
   * Behind another pane's flood, output can overtake a reply that tmux made earlier. So the pane is first paused, and
   * all that comes once that is confirmed must be newer than the capture.
   */
  private async load(): Promise<void> {
    const { protocol } = this.owner;
    await protocol.request([this.setFlow('pause')], ignore);
    this.phase = 'capturing';
    const commands = [...captureCommands(this.id, this.owner.historyLines()), this.setFlow('continue')];
    await protocol.request(commands, (replies) => {
      if (this.phase !== 'capturing') return;
      this.phase = 'live';
      // The capture has the size of this moment.
      this.held = this.held.filter(({ type }) => type !== 'grid');
      this.grid = undefined;
      this.held.unshift({ type: 'capture', capture: parseCapture(replies) });
      this.flush();
    });
  }

  private receive(message: FromPane): void {
    const { port } = this;
    const answer = (reply: ToPane): void => port?.postMessage(reply);
    if (message.type === 'parsed') {
      this.unparsedBytes -= message.length;
      return this.catchUp();
    }
    if (message.type === 'processes') {
      return void this.owner.processes().then((all) => {
        const found = all?.panes.has(this.id) ? { own: all.panes.get(this.id), lines: all.lines } : undefined;
        answer({ type: 'processes', found });
      });
    }
    if (message.type === 'running') {
      const show = (variable: string): string =>
        `display-message -p -t ${paneTarget(this.id)} ${quoted(`=${textFormat(variable)}`)}`;
      return void this.owner.protocol
        .request([show('pane_current_command'), show('pane_current_path')], (replies) => {
          const [name, cwd] = replies.map(([line]) => textOf(line).slice(1, 4097));
          return { name, cwd };
        })
        .catch(() => undefined)
        .then((running) => answer({ type: 'running', running }));
    }
    const { bytes, paste } = message;
    const written = (): void => answer({ type: 'written', length: bytes.length });
    // A key does not wait for the reply to the one before it, but does wait behind a paste.
    this.writing = this.writing.then(() => {
      const delivered = (paste ? this.paste(bytes, paste === 'last') : this.type(bytes)).then(
        written,
        written,
      );
      if (paste || bytes.length > KEYS_PER_COMMAND) return delivered;
      return this.owner.noteInput(this, delivered);
    });
  }

  /** Undoes what another client has done: tmux sizes a window for the client that chose it last. */
  private takeOver(): string[] {
    const commands = [this.isShared && 'select-window', this.isInMode && 'copy-mode -q'];
    this.isInMode = this.isShared = false;
    return commands.flatMap((command) => (command ? `${command} -t ${paneTarget(this.id)}` : []));
  }

  private async type(bytes: Uint8Array): Promise<void> {
    const isFocus = bytes.length === 3 && FOCUS_REPORT.test(String.fromCharCode(...bytes));
    if (isFocus && (this.owner.reportsFocus || this.isInMode)) return;
    const requests = [];
    for (let at = 0; at < bytes.length; at += KEYS_PER_COMMAND) {
      const keys = sendKeys(this.id, bytes.subarray(at, at + KEYS_PER_COMMAND));
      requests.push(this.owner.protocol.request([...(isFocus ? [] : this.takeOver()), keys], ignore));
    }
    await Promise.all(requests);
  }

  /** tmux adds the brackets: an older one cannot tell us whether the program has asked for them. */
  private paste(bytes: Uint8Array, isLast: boolean): Promise<void> {
    const buffer = `-b ${this.owner.token}-${this.id}`;
    const finish = isLast
      ? [...this.takeOver(), `paste-buffer -dpr ${buffer} -t ${paneTarget(this.id)}`]
      : [];
    return this.owner.protocol.request([`set-buffer -a ${buffer} -- ${quoted(bytes)}`, ...finish], ignore);
  }
}

/** In a buffer of its own, which can be handed to another thread. */
function joined(parts: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}
