import { formatKeyName } from '../../input/key-names.js';
import type { KeyInput } from '../../input/key.js';
import { type GridSize, MAX_KEYS_AT_ONCE, type ViewerInput } from '../../protocol/attach.js';
import { messageOf } from '../../protocol/channel.js';
import { applyFrame } from '../../protocol/frame-codec.js';
import type { Picture } from '../../protocol/frame.js';
import type { PointerPlace } from '../../protocol/input.js';
import type { ViewerId } from '../../protocol/pane.js';
import type { ControlClient } from '../ctl/client.js';
import { hostSize, type HostTerminal } from '../host/terminal.js';
import { type Decoded, InputDecoder } from './decoder.js';
import { modeLine, withLabels } from './mode-display.js';
import { isBasicTerminal, Painter } from './painter.js';

const PREFIX = 'ctrl+]';
const PREFIX_HELP = 'd: leave  m: mouse  u, n: scroll';
/** An Escape that nothing follows for this long is the key. */
const ESCAPE_MS = 40;
const NOTICE_MS = 2500;
/** The alternate screen, no wrapping, bracketed paste, and the kitty protocol's exact keys where there is that. */
const ENTER = '\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[>5u';
const MOUSE_MODES = {
  off: '\x1b[?1003;1002;1000l',
  drag: '\x1b[?1003l\x1b[?1000;1002;1006h',
  any: '\x1b[?1000;1002;1003;1006h',
};

export function gridSize(): GridSize {
  const { cols, rows } = hostSize();
  return { cols, rows };
}

/** A pane, shown in the terminal that this command runs in. */
export class AttachedView {
  private readonly decoder = new InputDecoder();
  private readonly painter = new Painter(gridSize(), isBasicTerminal(process.env));
  private picture: Picture | undefined;
  private keys: KeyInput[] = [];
  private notice = '';
  private noticeTimer: NodeJS.Timeout | undefined;
  private escapeTimer: NodeJS.Timeout | undefined;
  private afterPrefix = false;
  private takesMouse = true;
  private mouseMode: keyof typeof MOUSE_MODES = 'off';
  private lastInput: Promise<unknown> = Promise.resolve();
  private isOver = false;

  constructor(
    private readonly host: HostTerminal,
    private readonly viewer: ViewerId,
    private readonly clients: { updates: ControlClient; input: ControlClient },
  ) {}

  /** Gives why Candela ended it, or nothing if this side did. */
  async run(): Promise<string | undefined> {
    const { host } = this;
    host.write(ENTER);
    host.onInput((bytes) => this.read(this.decoder.push(bytes)));
    host.onResize(() => this.resize());
    host.onResume(() => this.resize());
    this.resize();
    this.tell('Ctrl+] then d leaves');
    try {
      return await Promise.race([this.follow(), host.stopped.then(() => undefined)]);
    } finally {
      this.isOver = true;
      clearTimeout(this.noticeTimer);
      clearTimeout(this.escapeTimer);
    }
  }

  /** Settles once all that was typed has reached the pane. */
  get delivered(): Promise<unknown> {
    return this.lastInput;
  }

  private async follow(): Promise<string> {
    for (;;) {
      const { frame, bell, copied, notice, ended } = await this.clients.updates.call(
        'nextUpdate',
        this.viewer,
      );
      if (ended !== undefined || this.isOver) return ended ?? '';
      if (bell) this.host.write('\x07');
      if (copied !== undefined) this.copy(copied);
      if (notice) this.tell(notice);
      if (!frame) continue;
      // JSON has made a plain array of it.
      this.picture = applyFrame(this.picture, { ...frame, changes: Int32Array.from(frame.changes) });
      this.draw();
    }
  }

  private draw(): void {
    if (!this.picture || this.isOver) return;
    // Without a program that wants the mouse, the wheel still scrolls.
    const mode = !this.takesMouse ? 'off' : this.picture.state.mouseTracking ? 'any' : 'drag';
    const modes = mode === this.mouseMode ? '' : MOUSE_MODES[mode];
    this.mouseMode = mode;
    const status = [modeLine(this.picture.state), this.notice].filter(Boolean).join(' | ');
    this.host.write(
      modes + this.painter.paint(withLabels(this.picture), this.afterPrefix ? PREFIX_HELP : status),
    );
  }

  private copy(text: string): void {
    this.host.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
    this.tell("Sent to this terminal's clipboard");
  }

  private resize(): void {
    this.painter.resize(gridSize());
    this.send({ type: 'resize', size: gridSize() });
    this.draw();
  }

  private tell(notice: string): void {
    if (this.isOver || (notice === '' && this.notice === '')) return;
    clearTimeout(this.noticeTimer);
    this.notice = notice;
    if (notice) this.noticeTimer = setTimeout(() => this.tell(''), NOTICE_MS);
    this.draw();
  }

  private read(events: Decoded[]): void {
    clearTimeout(this.escapeTimer);
    const inPane = <Place extends PointerPlace>(place: Place): Place => {
      const { origin } = this.painter;
      return { ...place, row: place.row + origin.row, col: place.col + origin.col };
    };
    for (const event of events) {
      if (this.host.stop.signal.aborted) break;
      if (event.type === 'key') this.press(event.key);
      else if (event.type === 'paste') this.send(event);
      else if (event.type === 'wheel') this.send({ ...event, wheel: inPane(event.wheel) });
      else this.send({ ...event, pointer: inPane(event.pointer) });
    }
    this.sendKeys();
    if (!this.decoder.isUndecided) return;
    // What came while this process was kept waiting is read first.
    const timer = setTimeout(
      () => setImmediate(() => this.escapeTimer === timer && this.read(this.decoder.flush())),
      ESCAPE_MS,
    );
    this.escapeTimer = timer;
  }

  private press(key: KeyInput): void {
    const name = formatKeyName(key);
    const isCommand = this.afterPrefix;
    this.afterPrefix = !isCommand && name === PREFIX;
    if (!this.afterPrefix && (!isCommand || name === PREFIX)) {
      this.keys.push(key);
      this.tell('');
    } else if (/^(ctrl\+|shift\+)?d$/.test(name)) this.host.stop.abort(0);
    else if (name === 'u' || name === 'page_up') this.send({ type: 'scroll', pages: -1 });
    else if (name === 'n' || name === 'page_down') this.send({ type: 'scroll', pages: 1 });
    else if (name === 'm') {
      this.takesMouse = !this.takesMouse;
      this.tell(this.takesMouse ? 'The mouse goes to the pane' : 'The mouse stays with this terminal');
    }
    if (isCommand || this.afterPrefix) this.draw();
  }

  private sendKeys(): void {
    const keys = this.keys.splice(0);
    for (let at = 0; at < keys.length; at += MAX_KEYS_AT_ONCE)
      this.send({ type: 'keys', keys: keys.slice(at, at + MAX_KEYS_AT_ONCE) });
  }

  private send(input: ViewerInput): void {
    this.sendKeys();
    this.lastInput = this.clients.input
      .call('viewerInput', { viewer: this.viewer, input })
      .catch((error: unknown) => this.tell(messageOf(error)));
  }
}
