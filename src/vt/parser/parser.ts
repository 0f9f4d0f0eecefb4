import { MAX_PARAM_VALUE, MAX_PARAMS, OMITTED, Params } from './params.js';
import {
  hasIntermediate,
  hasTwoIntermediates,
  intermediateBits,
  prefixBits,
  withIntermediate,
} from './sequence-key.js';
import { BEL, DISCARD, ST, type StringSink, type Terminator } from './string-sink.js';

/** What the parser finds. Keys are as in `sequence-key.ts`. */
export interface ParserTarget {
  print(codePoint: number): void;
  /** Prints printable ASCII from `start`, at least one byte and none from `limit` on. Returns where it stopped. */
  printAscii(source: DataView, start: number, limit: number): number;
  /** The same for any well-formed text, and the SGR in it. It may take nothing. */
  printMixed(source: DataView, start: number, limit: number): number;
  control(byte: number): void;
  /** CR, then LF. It may also take whole lines from `next` on, and returns where it stopped. */
  newLine(source: DataView, next: number, limit: number): number;
  escape(key: number): void;
  /** An escape sequence in VT52 mode. Only `ESC Y` has parameters. */
  vt52(key: number, params: Params): void;
  csi(key: number, params: Params): void;
  openOsc(command: number): StringSink;
  openDcs(key: number, params: Params): StringSink;
  openApc(): StringSink;
}

const enum State {
  Ground,
  Escape,
  /** The parameters of a control sequence, or of a device control string. */
  Params,
  /** The row and column of a VT52's `ESC Y`. */
  Address,
  OscCommand,
  String,
  /** In a string, after ESC. */
  StringEscape,
  /** In a string, after the first byte of what may be ST in UTF-8. */
  StringC2,
}

const ESC = 0x1b;
const CAN = 0x18;
const SUB = 0x1a;
const DEL = 0x7f;
const SGR = 0x6d;
/** `ESC ( B`, `ESC [ m`, `ESC [ 3 8` and `ESC [ 4 8` as little-endian words. SGR is likely to start so. */
const ASCII_AS_G0 = 0x42281b;
const SHORT_RESET_RENDITION = 0x6d5b1b;
const SET_FOREGROUND = 0x38335b1b;
const SET_BACKGROUND = 0x38345b1b;
const VT52_ADDRESS = 0x59;
const REPLACEMENT = 0xfffd;

function looksLikeRendition(word: number): boolean {
  const three = word & 0xffffff;
  return (
    three === ASCII_AS_G0 ||
    three === SHORT_RESET_RENDITION ||
    word === SET_FOREGROUND ||
    word === SET_BACKGROUND
  );
}

function isDigit(byte: number): boolean {
  return (byte ^ 0x30) < 10;
}

/**
 * Passes printable ASCII eight bytes at a time, which is most of an image. It stands apart because V8 discards the
 * compiled code of its caller whenever a string's sink is collected.
 */
function skipAscii(view: DataView, start: number, end: number): number {
  let at = start;
  for (; at + 8 <= end; at += 8) {
    const low = view.getInt32(at, true);
    const high = view.getInt32(at + 4, true);
    if ((low | high | (low - 0x20202020) | (high - 0x20202020)) & 0x80808080) break;
  }
  return at;
}

/** A streaming parser for UTF-8 and DEC's escape sequences. The input may be split anywhere. */
export class Parser {
  private state = State.Ground;

  // A character whose encoding is incomplete, and the range that its next byte must be in.
  private codePoint = 0;
  private bytesNeeded = 0;
  private lowestNext = 0x80;
  private highestNext = 0xbf;

  private readonly params = new Params();
  private value = OMITTED;
  private key = 0;
  private isMalformed = false;
  private isDcs = false;

  private sink = DISCARD;
  private endsAtBel = false;
  private isSuspended = false;
  private isVt52 = false;

  /** Without `fastPaths` every byte goes through the state machine. Tests compare the two. */
  constructor(
    private readonly target: ParserTarget,
    private readonly fastPaths = true,
  ) {}

  /** True when the input so far stops inside a sequence or a character. */
  get isMidSequence(): boolean {
    return this.state !== State.Ground || this.bytesNeeded > 0;
  }

  /** Returns how many bytes it took: all of them, unless it was suspended. */
  write(bytes: Uint8Array): number {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let at = 0;
    this.isSuspended = false;
    while (at < bytes.length && !this.isSuspended) {
      const start = at;
      if (this.fastPaths && !this.isMidSequence && !this.isVt52) at = this.scanGround(bytes, view, at);
      else if (this.fastPaths && this.state === State.String) at = this.scanString(bytes, view, at);
      if (at === start) this.step(bytes[at++]);
    }
    return at;
  }

  /** Ends the current `write` after the text or sequence that is being handled. */
  suspend(): void {
    this.isSuspended = true;
  }

  /** Changes the grammar from the next byte on. */
  speakVt52(on: boolean): void {
    this.isVt52 = on;
    this.suspend();
  }

  /** Gives up on a sequence in progress. */
  reset(): void {
    this.closeString(undefined);
    this.bytesNeeded = 0;
  }

  /** Handles text, controls and well-formed control sequences that are whole in this chunk. */
  private scanGround(bytes: Uint8Array, view: DataView, start: number): number {
    const { target } = this;
    const end = bytes.length;
    let at = start;
    while (at < end && !this.isSuspended) {
      const byte = bytes[at];
      if (byte < 0x20) {
        if (byte !== ESC) {
          if (byte === 0x0d && at + 1 < end && bytes[at + 1] === 0x0a) {
            at = target.newLine(view, at + 2, end);
          } else {
            target.control(byte);
            at++;
          }
          continue;
        }
        if (at + 4 > end) break;
        const word = view.getInt32(at, true);
        let next = looksLikeRendition(word) ? target.printMixed(view, at, end) : at;
        if (next === at)
          next = (word & 0xff00) === 0x5b00 ? this.scanCsi(bytes, view, at) : this.scanDesignation(bytes, at);
        if (next === at) break;
        at = next;
      } else if (byte < DEL) {
        at = target.printAscii(view, at, end);
      } else {
        const next = target.printMixed(view, at, end);
        if (next === at) break;
        at = next;
      }
    }
    return at;
  }

  /** Dispatches the usual kind of control sequence and returns its end, or returns `start`. */
  private scanCsi(bytes: Uint8Array, view: DataView, start: number): number {
    const end = bytes.length;
    const { params } = this;
    const { values, colonAfter } = params;
    let at = start + 2;
    let byte = bytes[at];
    const prefix = byte === 0x3f ? prefixBits(byte) : 0;
    if (prefix !== 0) at++;
    let hasColons = false;
    // The longest parameter taken here is four digits and a separator, so one check covers its bytes.
    for (let count = 0; count < MAX_PARAMS && at + 5 <= end;) {
      let value = OMITTED;
      if (isDigit((byte = bytes[at++]))) {
        value = byte & 15;
        if (isDigit((byte = bytes[at++]))) {
          value = value * 10 + (byte & 15);
          if (isDigit((byte = bytes[at++]))) {
            value = value * 10 + (byte & 15);
            if (isDigit((byte = bytes[at++]))) {
              value = value * 10 + (byte & 15);
              byte = bytes[at++];
            }
          }
        }
      }
      if (byte === 0x3a && !hasColons) colonAfter.fill(0, 0, count);
      hasColons ||= byte === 0x3a;
      if (hasColons) colonAfter[count] = byte === 0x3a ? 1 : 0;
      values[count++] = value;
      if (byte === 0x3b || byte === 0x3a) continue;
      if (byte < 0x40 || byte >= DEL) break;
      const printedTo = (prefix | byte) === SGR ? this.target.printMixed(view, start, end) : start;
      if (printedTo > start) return printedTo;
      params.length = count;
      params.hasColons = hasColons;
      this.target.csi(prefix | byte, params);
      return at;
    }
    return start;
  }

  /** The same for `ESC ( 0` and its kind, which curses puts around the lines that it draws. */
  private scanDesignation(bytes: Uint8Array, start: number): number {
    const final = bytes[start + 2];
    if (bytes[start + 1] !== 0x28 || final < 0x30 || final >= DEL) return start;
    this.target.escape(intermediateBits(0x28) | final);
    return start + 3;
  }

  private scanString(bytes: Uint8Array, view: DataView, start: number): number {
    const end = Math.min(bytes.length, start + (this.sink.mostAtOnce ?? bytes.length));
    let at = skipAscii(view, start, end);
    while (at < end && bytes[at] >= 0x20 && bytes[at] !== 0xc2) at++;
    if (at > start) this.sink.put(bytes.subarray(start, at));
    return at;
  }

  private step(byte: number): void {
    switch (this.state) {
      case State.Ground:
        return this.stepGround(byte);
      case State.Escape:
      case State.Params:
      case State.Address:
        return this.stepSequence(byte);
      case State.OscCommand:
        return this.stepOscCommand(byte);
      case State.String:
        return this.stepString(byte);
      case State.StringEscape:
        if (byte === 0x5c) return this.closeString(ST);
        this.closeString(undefined);
        this.enterEscape();
        return this.step(byte);
      case State.StringC2:
        if (byte === 0x9c) return this.closeString(ST);
        this.sink.put(Uint8Array.of(0xc2));
        this.state = State.String;
        return this.step(byte);
    }
  }

  private stepGround(byte: number): void {
    if (this.bytesNeeded > 0) {
      if (byte >= this.lowestNext && byte <= this.highestNext) return this.continueCharacter(byte);
      this.bytesNeeded = 0;
      this.target.print(REPLACEMENT);
    }
    if (byte === ESC) this.enterEscape();
    else if (byte < 0x20) this.target.control(byte);
    else if (byte < DEL) this.target.print(byte);
    else if (byte >= 0xc2 && byte <= 0xf4) this.beginCharacter(byte);
    else if (byte !== DEL) this.target.print(REPLACEMENT);
  }

  /** The second byte's range rules out overlong forms, surrogates and values past U+10FFFF. */
  private beginCharacter(byte: number): void {
    this.bytesNeeded = byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
    this.codePoint = byte & (0x3f >> this.bytesNeeded);
    this.lowestNext = byte === 0xe0 ? 0xa0 : byte === 0xf0 ? 0x90 : 0x80;
    this.highestNext = byte === 0xed ? 0x9f : byte === 0xf4 ? 0x8f : 0xbf;
  }

  private continueCharacter(byte: number): void {
    this.codePoint = (this.codePoint << 6) | (byte & 0x3f);
    this.lowestNext = 0x80;
    this.highestNext = 0xbf;
    if (--this.bytesNeeded > 0) return;
    if (this.codePoint >= 0xa0) return this.target.print(this.codePoint);
    // A C1 control is the same as ESC and a letter.
    this.enterEscape();
    this.step(this.codePoint - 0x40);
  }

  private enterEscape(): void {
    this.state = State.Escape;
    this.key = 0;
    this.isMalformed = false;
  }

  private stepSequence(byte: number): void {
    if (byte === ESC) {
      this.enterEscape();
    } else if (byte === CAN || byte === SUB || byte > DEL) {
      this.state = State.Ground;
      if (byte > DEL) this.step(byte);
    } else if (byte < 0x20) {
      if (this.state !== State.Params || !this.isDcs) this.target.control(byte);
    } else if (this.state === State.Address) {
      this.stepAddress(byte);
    } else if (byte < 0x30) {
      this.isMalformed ||= (this.state === State.Escape ? hasTwoIntermediates : hasIntermediate)(this.key);
      this.key = withIntermediate(this.key, byte);
    } else if (byte !== DEL) {
      if (this.state === State.Escape) this.finishEscape(byte);
      else if (byte < 0x40) this.stepParam(byte);
      else this.finishParams(byte);
    }
  }

  private finishEscape(final: number): void {
    this.state = State.Ground;
    this.value = OMITTED;
    if (this.isVt52) return this.finishVt52(this.key | final);
    switch (this.key | final) {
      case 0x5b: // CSI
      case 0x50: // DCS
        this.state = State.Params;
        this.isDcs = final === 0x50;
        this.params.length = 0;
        this.params.hasColons = false;
        return;
      case 0x5d: // OSC
        this.state = State.OscCommand;
        return;
      case 0x5f: // APC
        return this.openString(this.target.openApc(), false);
      case 0x58: // SOS
      case 0x5e: // PM
        return this.openString(DISCARD, false);
      case 0x5c: // ST with no string
        return;
      default:
        if (!this.isMalformed) this.target.escape(this.key | final);
    }
  }

  private finishVt52(key: number): void {
    this.params.length = 0;
    this.params.hasColons = false;
    if (key === VT52_ADDRESS) this.state = State.Address;
    else if (!this.isMalformed) this.target.vt52(key, this.params);
  }

  private stepAddress(byte: number): void {
    const { params } = this;
    params.values[params.length++] = byte - 0x20;
    if (params.length < 2) return;
    this.state = State.Ground;
    this.target.vt52(VT52_ADDRESS, params);
  }

  private stepParam(byte: number): void {
    this.isMalformed ||= hasIntermediate(this.key);
    if (byte <= 0x39) {
      this.addDigit(byte);
    } else if (byte <= 0x3b) {
      this.pushParam(byte === 0x3a);
    } else {
      this.isMalformed ||= this.key !== 0 || this.params.length > 0 || this.value !== OMITTED;
      this.key |= prefixBits(byte);
    }
  }

  private addDigit(byte: number): void {
    this.value = Math.min(Math.max(this.value, 0) * 10 + byte - 0x30, MAX_PARAM_VALUE);
  }

  private pushParam(colonFollows: boolean): void {
    const { params } = this;
    this.isMalformed ||= params.length === MAX_PARAMS;
    if (this.isMalformed) return;
    params.hasColons ||= colonFollows;
    params.colonAfter[params.length] = colonFollows ? 1 : 0;
    params.values[params.length++] = this.value;
    this.value = OMITTED;
  }

  private finishParams(final: number): void {
    this.pushParam(false);
    this.state = State.Ground;
    if (this.isDcs) {
      this.openString(this.isMalformed ? DISCARD : this.target.openDcs(this.key | final, this.params), false);
    } else if (!this.isMalformed) {
      this.target.csi(this.key | final, this.params);
    }
  }

  private stepOscCommand(byte: number): void {
    if (byte >= 0x30 && byte <= 0x39) return this.addDigit(byte);
    const isCommand = this.value !== OMITTED && (byte === 0x3b || byte < 0x20 || byte === 0xc2);
    this.openString(isCommand ? this.target.openOsc(this.value) : DISCARD, true);
    if (byte !== 0x3b) this.step(byte);
  }

  private openString(sink: StringSink, endsAtBel: boolean): void {
    this.state = State.String;
    this.sink = sink;
    this.endsAtBel = endsAtBel;
  }

  private stepString(byte: number): void {
    if (byte === ESC) this.state = State.StringEscape;
    else if (byte === 0xc2) this.state = State.StringC2;
    else if (byte === CAN || byte === SUB) this.closeString(undefined);
    else if (byte === 0x07 && this.endsAtBel) this.closeString(BEL);
    else this.sink.put(Uint8Array.of(byte));
  }

  private closeString(terminator: Terminator | undefined): void {
    const { sink } = this;
    this.state = State.Ground;
    this.sink = DISCARD;
    if (terminator) sink.end(terminator);
    else sink.cancel();
  }
}
