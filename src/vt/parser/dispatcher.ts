import { Params } from './params.js';
import type { ParserTarget } from './parser.js';
import { PassingLines } from '../packing/passing-lines.js';
import { print, printAscii, printMixed } from '../operations/printer.js';
import { keyOf, spell } from './sequence-key.js';
import type { ControlCharacter, Outcome, Sequence, StringSequence } from './sequence.js';
import { CONTROLS, newLine } from '../sequences/controls.js';
import { selectRendition } from '../sequences/rendition.js';
import { VT52_SEQUENCES } from '../sequences/vt52.js';
import { Collector, DISCARD, type StringSink } from './string-sink.js';
import { SEQUENCES, STRINGS } from '../tables.js';
import type { Terminal } from '../terminal.js';
import { SMALL_WORK } from './work.js';

function byKey(introducer: Sequence['introducer']): Map<number, Sequence> {
  const sequences = Object.values(SEQUENCES).flat();
  return new Map(
    sequences.flatMap((entry) => (entry.introducer === introducer ? [[keyOf(entry.code), entry]] : [])),
  );
}

const BY_BYTE = Array.from({ length: 0x20 }, (_, byte): ControlCharacter | undefined =>
  CONTROLS.find((control) => control.byte === byte),
);
const ESCAPES = byKey('ESC');
const VT52 = new Map(VT52_SEQUENCES.map((entry) => [keyOf(entry.code), entry]));
const CSIS = byKey('CSI');
/** Those with only a final byte, which are most of what programs send. An array is read faster than a map. */
const PLAIN_CSIS = Array.from({ length: 0x80 }, (_, key) => CSIS.get(key));
const OSCS = new Map(
  STRINGS.flatMap((entry) => (entry.introducer === 'OSC' ? [[entry.command, entry]] : [])),
);
const DCSS = new Map(
  STRINGS.flatMap((entry) => (entry.introducer === 'DCS' ? [[keyOf(entry.code), entry]] : [])),
);
const APC = STRINGS.find((entry) => entry.introducer === 'APC');

const NO_PARAMS = new Params();
const LF = 0x0a;
const CR = 0x0d;
const SGR = 0x6d;
/** Control sequences that end like this ask a question, even those that we do not know. */
const QUERY_ENDING = /([nct]|\$[puw]|&u|"v|'\|)$/;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Leads what the parser finds to its handler, and records what has none. */
export class Dispatcher implements ParserTarget {
  private readonly passingLines: PassingLines;

  constructor(private readonly terminal: Terminal) {
    this.passingLines = new PassingLines(terminal);
  }

  print(codePoint: number): void {
    print(this.terminal, codePoint);
  }

  printAscii(source: DataView, start: number, limit: number): number {
    return printAscii(this.terminal, source, start, limit);
  }

  printMixed(source: DataView, start: number, limit: number): number {
    return printMixed(this.terminal, source, start, limit);
  }

  control(byte: number): void {
    this.terminal.spendRow();
    this.terminal.promptWatcher?.control(byte);
    BY_BYTE[byte]?.run(this.terminal);
    this.terminal.lastPrinted = 0;
  }

  newLine(source: DataView, next: number, limit: number): number {
    const { terminal } = this;
    terminal.lastPrinted = 0;
    if (terminal.promptWatcher === undefined)
      return newLine(terminal) ? this.passingLines.take(source, next, limit) : next;
    this.control(CR);
    this.control(LF);
    return next;
  }

  csi(key: number, params: Params): void {
    const { terminal } = this;
    if (key !== SGR) terminal.promptWatcher?.sequence(key, params);
    // Only SGR may have colons.
    const outcome =
      key === SGR
        ? selectRendition(terminal, params)
        : this.run(key < 0x80 ? PLAIN_CSIS[key] : CSIS.get(key), params);
    terminal.lastPrinted = 0;
    if (outcome !== undefined) this.recordCsi(outcome, key, params);
  }

  escape(key: number): void {
    const outcome = this.run(ESCAPES.get(key), NO_PARAMS);
    this.terminal.lastPrinted = 0;
    if (outcome !== undefined) this.record(outcome, `ESC ${spell(key, '')}`);
  }

  vt52(key: number, params: Params): void {
    const outcome = this.run(VT52.get(key), params);
    this.terminal.lastPrinted = 0;
    if (outcome !== undefined) this.record(outcome, `VT52 ESC ${spell(key, '')}`);
  }

  openOsc(command: number): StringSink {
    return this.open(OSCS.get(command), NO_PARAMS, `OSC ${command}`);
  }

  openDcs(key: number, params: Params): StringSink {
    return this.open(DCSS.get(key), params, `DCS ${spell(key, '')}`);
  }

  openApc(): StringSink {
    return this.open(APC, NO_PARAMS, 'APC');
  }

  private run(sequence: Sequence | undefined, params: Params): Outcome {
    if (!sequence || sequence.level > this.terminal.level || params.hasColons) return 'unsupported';
    if (sequence.isLight) this.terminal.spendRow();
    else this.terminal.spendScreen();
    return sequence.run(this.terminal, params);
  }

  /** Only the name of a string is recorded, as its payload may be the user's text. */
  private open(sequence: StringSequence | undefined, params: Params, name: string): StringSink {
    const { terminal } = this;
    terminal.lastPrinted = 0;
    terminal.spendScreen();
    if (!sequence) {
      this.record('unsupported', name);
      return DISCARD;
    }
    if ('open' in sequence) return sequence.open(terminal, params);
    return new Collector(
      sequence.limit,
      (payload, terminator) => {
        terminal.spend(payload.length * SMALL_WORK);
        this.record(sequence.run(terminal, decoder.decode(payload), terminator), name);
      },
      () => sequence.discarded?.(terminal),
    );
  }

  private recordCsi(outcome: Outcome, key: number, params: Params): void {
    const name = `CSI ${spell(key, params.toString())}`;
    this.record(!CSIS.has(key) && QUERY_ENDING.test(name) ? 'unanswered' : outcome, name);
  }

  private record(outcome: Outcome, name: string): void {
    const { unansweredQueries, unsupportedSequences } = this.terminal.diagnostics;
    this.terminal.spend(SMALL_WORK);
    if (outcome === 'unanswered') unansweredQueries.add(name);
    else if (outcome === 'unsupported') unsupportedSequences.add(name);
  }
}
