import { KIB, osc, type Outcome, type StringSequence } from '../sequence.js';
import type { Terminal } from '../terminal.js';

function markCommand({ buffer: { commands }, cursor, host }: Terminal, payload: string): Outcome {
  const [kind, ...options] = payload.split(';');
  const point = { row: cursor.row, col: cursor.pendingWrap ? cursor.col + 1 : cursor.col };
  const command = commands.current;
  switch (kind) {
    case 'A':
      // Continuation and right-hand prompts belong to the command being typed.
      if (!options.some((option) => /^k=[scr]$/.test(option))) commands.markPrompt(point);
      return;
    case 'B':
      if (!command?.input) commands.mark('input', point);
      return;
    case 'C':
      if (!command || command.output) return;
      commands.mark('output', point);
      command.startedAt = host.now();
      return host.notify({ type: 'command-started' });
    case 'D':
      if (!command?.output || command.end) return;
      commands.mark('end', point);
      command.finishedAt = host.now();
      if (/^-?\d{1,10}$/.test(options[0] ?? '')) command.exitCode = Number(options[0]);
      return host.notify({ type: 'command-finished' });
    default:
      return 'unsupported';
  }
}

export const PROMPT_STRINGS: readonly StringSequence[] = [
  osc(
    133,
    'Prompt marks',
    'Mark a prompt (`A`), its end (`B`), the start of output (`C`) and the exit status (`D`)',
    {
      limit: 64 * KIB,
      run: markCommand,
    },
  ),
];
