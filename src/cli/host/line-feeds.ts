const [BEL, LF, CR, CAN, SUB, ESC] = [0x07, 0x0a, 0x0d, 0x18, 0x1a, 0x1b];
const INDEX = Buffer.from('\x1bD');

type Place = 'text' | 'escape' | 'intermediate' | 'csi' | 'osc' | 'string';
const OPENED: Record<string, Place | undefined> = {
  '[': 'csi',
  ']': 'osc',
  P: 'string',
  X: 'string',
  '^': 'string',
  _: 'string',
};

function placeAfter(place: Place, byte: number): Place {
  if (byte === ESC) return 'escape';
  if (place === 'text' || byte === CAN || byte === SUB || (place === 'osc' && byte === BEL)) return 'text';
  if (place === 'osc' || place === 'string' || byte < 0x20) return place;
  if (place === 'csi') return byte < 0x40 ? place : 'text';
  if (byte < 0x30) return 'intermediate';
  return (place === 'escape' && OPENED[String.fromCharCode(byte)]) || 'text';
}

/**
 * For a terminal that cannot be told to leave LF alone, and makes it CR LF: on Windows, libuv and the console each do.
 * A full-screen program moves straight down with LF, so it is sent as IND, which does the same. One inside a sequence
 * stays, since IND would end that.
 */
export function keepingColumns(): (bytes: Uint8Array) => Buffer {
  let place: Place = 'text';
  let previous = 0;
  return (bytes) => {
    const parts: Uint8Array[] = [];
    let start = 0;
    bytes.forEach((byte, at) => {
      if (byte === LF && previous !== CR && place === 'text') {
        parts.push(bytes.subarray(start, at), INDEX);
        start = at + 1;
      }
      place = placeAfter(place, byte);
      previous = byte;
    });
    return Buffer.concat([...parts, bytes.subarray(start)]);
  };
}

/** Writes a program's output to standard output. `isRaw` says that a Unix terminal there adds no CR. */
export function outputWriter(isRaw: boolean): (bytes: Uint8Array) => void {
  const addsReturns = process.stdout.isTTY && (process.platform === 'win32' || !isRaw);
  // Both copy, since the write may outlast the caller's buffer.
  const convert = addsReturns ? keepingColumns() : (bytes: Uint8Array) => Buffer.from(bytes);
  return (bytes) => void process.stdout.write(convert(bytes));
}
