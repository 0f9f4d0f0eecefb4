import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { ScreenParseError } from '../../harness/errors.js';
import { diffScreens, parseScreen } from '../../harness/saved.js';
import type { Screen } from '../../harness/screen.js';
import { CommandError, UsageError } from '../errors.js';
import { chunksOf } from '../files.js';

/** As diff(1) exits when it cannot compare. */
const TROUBLE = 2;
/** More than the JSON of the largest screen. */
const MAX_FILE_MIB = 256;

async function* limited(file: string): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunksOf(file, TROUBLE)) {
    size += chunk.length;
    if (size > MAX_FILE_MIB * 2 ** 20)
      throw new CommandError(`${file} is larger than ${MAX_FILE_MIB} MiB`, TROUBLE);
    yield new Uint8Array(chunk);
  }
}

async function readScreen(file: string): Promise<Screen> {
  const text = (await buffer(limited(file))).toString();
  try {
    if (text.includes('\0')) throw new ScreenParseError('it is not UTF-8 text; save it as UTF-8, not UTF-16');
    return parseScreen(text);
  } catch (error) {
    throw error instanceof ScreenParseError ? new CommandError(`${file}: ${error.message}`, TROUBLE) : error;
  }
}

export async function run(args: string[]): Promise<number> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  if (positionals.length !== 2) throw new UsageError('diff needs two saved screens');
  const difference = diffScreens(await readScreen(positionals[0]), await readScreen(positionals[1]));
  if (difference) console.log(difference);
  return difference ? 1 : 0;
}
