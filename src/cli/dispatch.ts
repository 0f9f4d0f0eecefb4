import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import manifest from '../../package.json' with { type: 'json' };
import { type Command, COMMANDS, LAUNCH } from './command-table.js';
import { CommandError, UsageError } from './errors.js';
import { helpText, usageLine } from './help.js';
import { fileError } from './values.js';

/** Whatever follows `--` or `-e` belongs to another program. */
function ownArguments(args: string[]): string[] {
  const end = args.findIndex((word) => word === '--' || word === '-e');
  return end < 0 ? args : args.slice(0, end);
}

function isParseArgsError(error: unknown): error is Error {
  return error instanceof Error && String((error as NodeJS.ErrnoException).code).startsWith('ERR_PARSE_ARGS');
}

export function commandIn(argv: string[]): { command: Command; args: string[] } {
  const words = argv[0] === '--' ? argv.slice(1) : argv;
  const command = COMMANDS.find(({ name }) => name === words[0]);
  return command ? { command, args: words.slice(1) } : { command: LAUNCH, args: words };
}

async function run(argv: string[]): Promise<number> {
  const { command, args } = commandIn(argv);
  // What follows ssh's host may be a command for it.
  const own = command.name === 'ssh' ? args.slice(0, 1) : ownArguments(args);
  if (own.includes('--help') || own[0] === '-h') {
    console.log(helpText(command));
    return 0;
  }
  if (command === LAUNCH && own.includes('--version')) {
    console.log(`candela ${manifest.version}`);
    return 0;
  }
  try {
    return await (await command.load()).run(args);
  } catch (thrown) {
    // Node follows its first sentence with advice that does not fit our commands.
    const error = isParseArgsError(thrown) ? new UsageError(thrown.message.split(/\.\s/)[0]) : thrown;
    if (!(error instanceof CommandError)) throw error;
    console.error(`candela: ${error.message}`);
    if (error instanceof UsageError) console.error(usageLine(command));
    return error.status;
  }
}

/** Runs a command line, and sets the exit status. */
export async function dispatch(argv: string[]): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    console.error(`candela: ${fileError('write', 'the output', error).message}`);
    process.exit(1);
  });

  // At exit Node restores its terminal's modes, and aborts if that has hung up. It passes over a closed descriptor.
  const terminals = [0, 1, 2].filter((fd) => isatty(fd));
  process.on('exit', () => terminals.filter((fd) => !isatty(fd)).forEach((fd) => closeSync(fd)));

  process.exitCode = await run(argv);
}
