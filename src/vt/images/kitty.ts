import type { StringSequence } from '../parser/sequence.js';
import { DISCARD, type StringSink } from '../parser/string-sink.js';
import type { Task } from '../parser/task.js';
import type { Terminal } from '../terminal.js';
import { HeaderSink } from './header-sink.js';
import { Image } from './image.js';
import { type Command, parseKeys, requireImage, withDefaults } from './kitty-command.js';
import { deleteImages } from './kitty-delete.js';
import { composeFrames, controlAnimation, loadFrame } from './kitty-frames.js';
import { checkTransmission, loadBitmap } from './kitty-load.js';
import { placeImage } from './kitty-place.js';
import { asRefusal, attempt, ImageError } from './limits.js';
import { verifyPng } from './png.js';
import { imagesOf, type ImageStore } from './store.js';
import { Base64Transfer } from './transfer.js';

const ACTIONS_WITH_DATA = ['t', 'T', 'q', 'f'];
/** These answer only when they fail. */
const SILENT_ACTIONS = ['d', 'a'];
const FIRST_ANSWER_MS = 20;
/** Queries closer together than this are from one program. */
const QUERY_BURST_MS = 50;

export interface ChunkedUpload {
  readonly command: Command;
  readonly transfer: Base64Transfer;
  /** The program leaves the format and size out of later chunks, as it should. */
  hasBareChunks: boolean;
}

function reply({ host }: Terminal, { a, i, I, p, q, r }: Command, error: ImageError | undefined): void {
  if ((!i && !I) || q >= (error ? 2 : 1) || (!error && SILENT_ACTIONS.includes(a))) return;
  const keys = Object.entries({ i, I, p, r: a === 'f' ? r : 0 }).filter(([, value]) => value !== 0);
  const message = error ? `${error.code}:${error.message}` : 'OK';
  host.reply(`\x1b_G${keys.map((pair) => pair.join('=')).join()};${message}\x1b\\`);
}

function checkKeys({ isMalformed, i, I }: Command): void {
  if (isMalformed) throw new ImageError('EINVAL', 'the control data is malformed');
  if (i && I) throw new ImageError('EINVAL', 'give an id or a number, not both');
}

function* perform(terminal: Terminal, command: Command): Task {
  const store = imagesOf(terminal);
  checkKeys(command);
  if (command.a === 'p') yield* placeImage(terminal, requireImage(store, command), command);
  else if (command.a === 'd') yield* deleteImages(terminal, command);
  else if (command.a === 'a') controlAnimation(store, command);
  else if (command.a === 'c') yield* composeFrames(store, command);
  else throw new ImageError('EINVAL', 'unknown action');
}

function* act(terminal: Terminal, command: Command): Task {
  reply(terminal, command, yield* attempt(perform(terminal, command)));
}

function* load(terminal: Terminal, { command, transfer }: ChunkedUpload): Task {
  const store = imagesOf(terminal);
  const bitmap = yield* loadBitmap(store, command, yield* transfer.take());
  if (command.a === 'f') return yield* loadFrame(store, command, bitmap);
  const awaitsAnswer = command.a === 'q' || (command.q < 2 && (command.i !== 0 || command.I !== 0));
  if (bitmap.format === 'png' && awaitsAnswer) yield* verifyPng(bitmap.bytes, store);
  if (command.a === 'q') return store.retire(bitmap.bytes);
  if (command.I) command.i = store.unusedId();
  const image = store.add(new Image(bitmap, command.i, command.I));
  try {
    if (command.a === 'T') yield* placeImage(terminal, image, command);
  } finally {
    if (image.id === 0 && image.placements.size === 0) store.remove(image);
  }
}

/** Older versions of kitty's icat ask first and only then stop the echo, so they lose an instant answer. */
function* letAskerGetReady(store: ImageStore): Task {
  const isFirst = store.now() - store.lastQueryAt > QUERY_BURST_MS;
  store.lastQueryAt = store.now();
  if (isFirst && (yield)) yield new Promise<void>((resolve) => store.host.after(FIRST_ANSWER_MS, resolve));
}

function* finishUpload(terminal: Terminal, upload: ChunkedUpload): Task {
  const { command, transfer } = upload;
  const refusal = yield* attempt(load(terminal, upload));
  if (command.a === 'q') yield* letAskerGetReady(imagesOf(terminal));
  else imagesOf(terminal).count('kitty', transfer, refusal);
  reply(terminal, command, refusal);
}

function startUpload(terminal: Terminal, command: Command): ChunkedUpload {
  const transfer = new Base64Transfer(imagesOf(terminal));
  try {
    checkKeys(command);
    checkTransmission(command);
  } catch (error) {
    transfer.fail(asRefusal(error));
  }
  return { command, transfer, hasBareChunks: false };
}

/**
 * Whether a command is the next chunk. Some programs repeat their keys in every chunk, and one that was
 * interrupted never sends its last: that must not cost the next program its image.
 */
function continues(upload: ChunkedUpload, keys: Partial<Command>): boolean {
  const isBare = keys.f === undefined && keys.s === undefined;
  if (!isBare && (upload.hasBareChunks || upload.transfer.failure?.code === 'ETIMEDOUT')) return false;
  upload.hasBareChunks = isBare;
  return Object.entries(keys).every(
    ([key, value]) => key === 'm' || key === 'q' || value === upload.command[key as keyof Command],
  );
}

function openCommand(terminal: Terminal, header: string): StringSink {
  if (!header.startsWith('G')) {
    terminal.diagnostics.unsupportedSequences.add('APC');
    return DISCARD;
  }
  const store = imagesOf(terminal);
  const keys = parseKeys(header.slice(1));
  let upload = store.kittyUpload;
  store.kittyUpload = undefined;
  if (!upload || !continues(upload, keys)) {
    upload?.transfer.cancel();
    const command = withDefaults(keys);
    if (!ACTIONS_WITH_DATA.includes(command.a)) {
      return { ...DISCARD, end: () => terminal.begin(act(terminal, command)) };
    }
    upload = startUpload(terminal, command);
  }
  const { command, transfer } = upload;
  command.q = keys.q || command.q;
  transfer.startSequence();
  const hasMore = keys.m === 1 && command.t === 'd';
  if (hasMore) store.kittyUpload = upload;
  return {
    put: (bytes) => transfer.put(bytes),
    end: () => (hasMore ? undefined : terminal.begin(finishUpload(terminal, upload))),
    cancel: () => transfer.cancel(),
  };
}

export const KITTY_GRAPHICS: StringSequence = {
  introducer: 'APC',
  name: 'kitty graphics',
  summary: 'With `G`: send, place, animate or delete an image',
  open: (terminal) => new HeaderSink(';', (header) => openCommand(terminal, header)),
};
