import { createReadStream } from 'node:fs';
import { hostname } from 'node:os';
import { getSystemErrorMap, parseArgs } from 'node:util';
import { paneCalls } from '../pane/calls.js';
import type { PaneHandle } from '../pane/handle.js';
import { Pane, type Program } from '../pane/pane.js';
import { CommandError, UsageError } from './errors.js';
import { parseFormat, parseSettings, parseSize, SCREEN_OPTIONS } from './screen-options.js';

const CHUNK_BYTES = 1024 * 1024;

const ignore = (): void => undefined;
const NO_PROGRAM: Program = { send: ignore, reply: ignore, resize: ignore };

async function* chunksOf(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* file === '-' ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    const { code, errno = 0, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EISDIR' ? 'it is a directory' : (getSystemErrorMap().get(errno)?.[1] ?? message);
    throw new CommandError(`cannot read ${file}: ${cause}`);
  }
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: SCREEN_OPTIONS, allowPositionals: true });
  if (positionals.length !== 1) throw new UsageError('render needs one file, or - for standard input');
  const format = parseFormat(values.format);
  const size = parseSize(values.size);
  const settings = await parseSettings(values.option);

  const pane = new Pane({ size, settings, program: NO_PROGRAM, emit: ignore, hostname: hostname() });
  try {
    for await (const chunk of chunksOf(positionals[0])) {
      // The parser is fastest when it sees only one kind of array.
      pane.write(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.length));
    }
    const calls = paneCalls(pane);
    const call = async (name: keyof typeof calls, ...rest: unknown[]): Promise<unknown> =>
      Reflect.apply(calls[name], calls, rest);
    process.stdout.write(await format({ call: call as PaneHandle['call'] }, { history: values.history }));
  } finally {
    pane.dispose();
  }
  return 0;
}
