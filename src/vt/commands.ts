import type { Anchor, Point } from '../grid/position.js';
import type { Row } from '../grid/row.js';
import type { Transcript } from '../grid/transcript.js';

/** One prompt and the command typed at it, as a shell marks them with OSC 133. */
export interface Command {
  readonly prompt: Anchor;
  /** Where the prompt ends and the typed text starts. */
  input?: Anchor;
  output?: Anchor;
  end?: Anchor;
  /** Milliseconds since 1970. */
  startedAt?: number;
  finishedAt?: number;
  exitCode?: number;
}

function release({ prompt, input, output, end }: Command): void {
  for (const anchor of [prompt, input, output, end]) anchor?.release();
}

/** The commands of one screen. Each lives as long as the last of its lines. */
export class CommandLog {
  private commands: Command[] = [];
  private countAfterPruning = 0;
  private readonly promptRows = new WeakMap<Row, Command>();

  constructor(private readonly transcript: Transcript) {}

  get current(): Command | undefined {
    return this.commands.at(-1);
  }

  /** Oldest first. */
  all(): readonly Command[] {
    this.commands = this.commands.filter(
      (command) =>
        command === this.current || this.transcript.holds(command.end ?? command.output ?? command.prompt),
    );
    this.countAfterPruning = this.commands.length;
    return this.commands;
  }

  markPrompt(point: Point): void {
    // A shell that redraws its prompt marks it again. At most one starts on a row, which bounds the log.
    const row = this.transcript.screen.row(point.row);
    const earlier = this.promptRows.get(row);
    if (earlier?.prompt.row === row) {
      release(earlier);
      if (earlier === this.current) this.commands.pop();
    }
    if (this.commands.length > 2 * this.countAfterPruning + 64) this.all();
    const command = { prompt: this.transcript.anchorAt(point) };
    this.commands.push(command);
    this.promptRows.set(row, command);
  }

  /** Moves one of the current command's later marks to `point`. */
  mark(kind: 'input' | 'output' | 'end', point: Point): void {
    const { current } = this;
    if (!current) return;
    current[kind]?.release();
    current[kind] = this.transcript.anchorAt(point);
  }
}
