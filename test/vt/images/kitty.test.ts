import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { isReadablePath } from '../../../src/pane/images/host.js';
import { markNumbers } from '../../../src/vt/images/placeholders.js';
import { widthOf } from '../../../src/vt/unicode/unicode.js';
import {
  BLUE,
  GREEN,
  kitty,
  kittyDot,
  kittyInChunks,
  placeholders,
  png,
  quarters,
  RED,
  rgb,
  sixelBlock,
} from '../../support/images.js';
import { imagePane } from './support.js';

const SQUARE = 'ff0000 00ff00 0000ff ffffff';
const stored = (id: number, width = 20, height = 40) =>
  kitty(`i=${id},f=24,s=${width},v=${height},q=1`, rgb(width, height, RED));

describe('a damaged PNG', () => {
  /** Writes over the start of the image data, and gives its chunk the right checksum. */
  function withData(data: Uint8Array) {
    const file = png(
      2,
      2,
      Uint8Array.from({ length: 12 }, (_, at) => at * 21),
    );
    const type = file.indexOf('IDAT');
    const end = type + 4 + file.readUInt32BE(type - 4);
    file.set(data, type + 4);
    file.writeUInt32BE(crc32(file.subarray(type, end)), end);
    return file;
  }
  const flipped = png(8, 8);
  flipped[flipped.indexOf('IDAT') + 9] ^= 1;

  test.each([
    ['a flipped bit', flipped, 'EBADPNG'],
    ['data that does not inflate', withData(Buffer.from('nonsense')), 'EINVAL'],
    ['too few rows', withData(deflateSync(Buffer.alloc(7))), 'EBADPNG'],
    ['an unknown filter', withData(deflateSync(Buffer.alloc(14, 9))), 'EBADPNG'],
  ])('is refused for %s', (_, file, code) => {
    expect(imagePane(kitty('a=T,f=100,i=1', file)).replies()).toEqual([`i=1;${code}`]);
  });
});

describe('transmission', () => {
  test.each([
    ['RGB', kitty('a=T,f=24,s=2,v=2', quarters(2, 2)), SQUARE],
    ['RGBA', kitty('a=T,s=1,v=1', Uint8Array.of(1, 2, 3, 4)), '01020304'],
    ['zlib', kitty('a=T,f=24,s=2,v=2,o=z', deflateSync(quarters(2, 2))), SQUARE],
    ['chunks', kittyInChunks('a=T,f=24,s=2,v=2', quarters(2, 2), 3), SQUARE],
    ['chunks that are each padded', kittyInChunks('a=T,f=24,s=2,v=2', quarters(2, 2), 5), SQUARE],
    [
      'chunks that repeat the keys',
      kittyInChunks('a=T,f=24,s=2,v=2', quarters(2, 2), 3).replaceAll('Gm', 'Ga=T,f=24,s=2,v=2,m'),
      SQUARE,
    ],
    ['base64 without padding', '\x1b_Ga=T,s=1,v=1;AQIDBA\x1b\\', '01020304'],
  ])('%s', (_, output, pixels) => expect(imagePane(output).pixels()).toBe(pixels));

  test('a PNG goes to the view as it is, compressed again or not', () => {
    const file = png(30, 10);
    for (const output of [kitty('a=T,f=100', file), kitty('a=T,f=100,o=z', deflateSync(file))]) {
      expect(imagePane(output).bitmap()).toMatchObject({
        format: 'png',
        width: 30,
        height: 10,
        bytes: new Uint8Array(file),
      });
    }
  });

  test('nothing shows before the last chunk, and then it is where the cursor is', () => {
    const pane = imagePane(kitty('a=T,f=24,s=2,v=1,m=1', rgb(1, 1, RED)));
    expect(pane.clips()).toEqual([]);
    expect(pane.write(`\x1b[2;3H${kitty('m=0', rgb(1, 1, RED))}`).clips()).toEqual(['2,1 1x1']);
  });

  test('an interrupted upload does not cost the next one its image', () => {
    const whole = kittyInChunks('a=T,f=24,s=2,v=2', quarters(2, 2), 3);
    const pane = imagePane(whole.slice(0, whole.lastIndexOf('\x1b_G')) + whole);
    expect([pane.pixels(), pane.clips().length, pane.inFlight()]).toEqual([SQUARE, 1, 0]);
  });

  test.each([
    ['i=1,s=1,v=1', 'i=1;OK'],
    ['i=4294967295,s=1,v=1,a=T,p=7', 'i=4294967295,p=7;OK'],
    ['I=13,s=1,v=1', 'i=1,I=13;OK'],
    ['s=1,v=1', undefined],
    ['i=1,s=1,v=1,q=1', undefined],
    ['i=1,s=1,v=1,N=1', 'i=1;OK'],
    ['i=1,s=2,v=1,q=1', 'i=1;ENODATA'],
    ['i=1,s=2,v=1,q=2', undefined],
    ['i=1,I=2,s=1,v=1', 'i=1,I=2;EINVAL'],
    ['i=1', 'i=1;EINVAL'],
    ['i=1,s=1,v=1,f=7', 'i=1;EINVAL'],
    ['i=1,s=one,v=1', 'i=1;EINVAL'],
    ['i=1,s=1,v=1,o=z', 'i=1;EINVAL'],
    ['i=1,s=1,v=1,t=s', 'i=1;EBADF'],
    ['i=1,f=100', 'i=1;EBADPNG'],
    ['i=1,s=60000,v=60000', 'i=1;EFBIG'],
    ['i=1,a=p', 'i=1;ENOENT'],
    ['i=1,a=d,d=i', undefined],
  ])('%s is answered with %s', (keys, reply) => {
    expect(imagePane(kitty(keys, Uint8Array.of(1, 2, 3, 4))).replies()).toEqual(reply ? [reply] : []);
  });

  test('a query is answered before DA1, and neither stores nor replaces', () => {
    const pane = imagePane(`${kittyDot('i=31,q=1')}\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\\x1b[c`);
    expect(pane.replies()).toEqual(['i=31;OK', expect.stringMatching(/^\x1b\[\?64;4;/)]);
    expect([pane.pixels(), pane.stats().received.kitty]).toEqual([
      'ff0000',
      { images: 1, bytes: 4, refused: 0 },
    ]);
  });

  test('sending an id again drops its placements, and a number means the newest image', () => {
    expect(imagePane(kittyDot('i=1') + stored(1)).clips()).toEqual([]);
    const numbered = (color: number) => kitty('I=5,f=24,s=1,v=1', rgb(1, 1, color));
    const pane = imagePane(numbered(RED) + numbered(GREEN) + kitty('a=p,I=5'));
    expect([pane.replies().at(-1), pane.pixels()]).toEqual(['i=2,I=5;OK', '00ff00']);
    expect(pane.write(kitty('a=d,d=N,I=5') + kitty('a=p,I=5')).pixels()).toBe('ff0000');
  });
});

describe('files', () => {
  const directory = mkdtempSync(join(tmpdir(), 'candela-'));
  afterAll(() => rmSync(directory, { recursive: true }));
  const file = (name: string, data: Uint8Array = quarters(2, 2)) => {
    writeFileSync(join(directory, name), data);
    return join(directory, name);
  };
  const load = (path: string, keys: string) => imagePane(kitty(`a=T,i=1,f=24,s=2,v=2,${keys}`, path));

  test('are read through links, from an offset and up to a size', () => {
    const packed = deflateSync(quarters(2, 2));
    symlinkSync(
      file('padded', Buffer.concat([Buffer.from('abc'), packed, Buffer.from('xyz')])),
      join(directory, 'link'),
    );
    expect(load(join(directory, 'link'), `t=f,o=z,O=3,S=${packed.length}`).pixels()).toBe(SQUARE);
  });

  test.each([
    ['tty-graphics-protocol-1', 't=t', false],
    ['tty-graphics-protocol-2', 't=f', true],
    ['precious', 't=t', true],
  ])('%s with %s is kept: %s', (name, keys, isKept) => {
    const path = file(name);
    expect([load(path, keys).pixels(), existsSync(path)]).toEqual([SQUARE, isKept]);
  });

  test('a link with a temporary name does not get its target deleted', () => {
    const link = join(directory, 'tty-graphics-protocol-link');
    symlinkSync(file('target'), link);
    expect([load(link, 't=t').pixels(), existsSync(join(directory, 'target'))]).toEqual([SQUARE, true]);
  });

  test.skipIf(process.platform === 'win32')(
    'anything but a regular file gets one and the same answer',
    () => {
      execFileSync('mkfifo', [join(directory, 'pipe')]);
      symlinkSync(join(directory, 'loop'), join(directory, 'loop'));
      const paths = [
        ...['pipe', 'loop', 'missing', '.', 'a\0b'].map((name) => join(directory, name)),
        'relative',
        '',
      ];
      const answers = paths.flatMap((path) => load(path, 't=f').sent);
      expect(answers).toEqual(paths.map(() => '\x1b_Gi=1;EBADF:the file cannot be read\x1b\\'));
    },
  );

  test("the kernel's files and network shares are ruled out by name", () => {
    const paths = [
      '/proc/x',
      '/sys/x',
      '/dev/x',
      '//host/share',
      '\\\\host\\share',
      '/dev/shm/x',
      '/devel/x',
    ];
    expect(paths.filter(isReadablePath)).toEqual(['/dev/shm/x', '/devel/x']);
  });
});

describe('placement', () => {
  test.each([
    ['', '0,0 2x2', '0,0 2x2', [1, 2]],
    ['C=1', '0,0 2x2', '0,0 2x2', [0, 0]],
    ['X=5,Y=10', '0.5,0.5 2x2', '0,0 3x3', [2, 3]],
    ['c=4,r=1', '0,0 4x1', '0,0 4x1', [0, 4]],
    ['c=4,r=1,X=5', '0.5,0 3.5x1', '0,0 4x1', [0, 4]],
    ['c=3', '0,0 3x3', '0,0 3x3', [2, 3]],
    ['r=1', '0,0 1x1', '0,0 1x1', [0, 1]],
    ['x=10,y=10,w=99,h=20', '0,0 1x1', '0,0 1x1', [0, 1]],
    ['c=12,r=1', '0,0 12x1', '0,0 10x1', [1, 0]],
    ['c=1,r=6', '0,-2 1x6', '0,0 1x4', [3, 1]],
    ['c=1,r=6,C=1', '0,0 1x6', '0,0 1x4', [0, 0]],
  ])('with %j is at %s', (keys, target, clip, cursor) => {
    const pane = imagePane(stored(1) + kitty(`a=p,i=1,${keys}`));
    expect([pane.targets(), pane.clips(), pane.cursor()]).toEqual([[target], [clip], cursor]);
  });

  test('an id moves a placement, and without one there are several', () => {
    const put = (keys: string) => kitty(`a=p,i=1,${keys}`);
    expect(imagePane(stored(1, 1, 1) + put('p=1') + put('p=1')).clips()).toEqual(['1,0 1x1']);
    expect(imagePane(stored(1, 1, 1) + put('') + put('')).clips()).toEqual(['0,0 1x1', '1,0 1x1']);
  });

  test('the stack goes by z and then by id', () => {
    const keys = ['i=9,z=0', 'i=2,z=0', 'i=3,z=-1073741824', 'i=4,z=-1073741825'];
    expect(
      imagePane(keys.map((each) => kittyDot(each)).join(''))
        .tiles()
        .map(({ clip, layer }) => [clip.x, layer]),
    ).toEqual([
      [3, 'under-backgrounds'],
      [2, 'under-text'],
      [1, 'over-text'],
      [0, 'over-text'],
    ]);
  });

  test('only erasing the whole screen takes it away', () => {
    const pane = imagePane(`${kittyDot('i=1,c=2,r=2')}\x1b[Htext\x1b[2K\x1b[J`);
    expect(pane.clips()).toEqual(['0,0 2x2']);
    expect(pane.write('\x1b[2J').clips()).toEqual([]);
    expect(pane.write(kitty('a=p,i=1')).clips()).toHaveLength(1);
  });

  test('it is clipped as it scrolls out of a region, either way', () => {
    const start = `\x1b[2;3r\x1b[2H${kittyDot('c=1,r=2,C=1')}`;
    const [up, down] = [imagePane(`${start}\x1b[S`), imagePane(`${start}\x1b[T`)];
    expect([up.targets(), up.clips()]).toEqual([['0,0 1x2'], ['0,1 1x1']]);
    expect([down.targets(), down.clips()]).toEqual([['0,2 1x2'], ['0,2 1x1']]);
  });

  test.each([
    ['the top of a region', '\x1b[2;4r', 1],
    ['the bottom of a region', '\x1b[1;2r', 2],
    ['a whole region', '\x1b[2;3r', 1],
  ])('it stays whole and in place when it crosses %s', (_, margins, row) => {
    const start = `\x1b[${row}H${kittyDot('c=1,r=3,C=1')}${margins}`;
    for (const scroll of ['\x1b[S', '\x1b[2T', '\x1b[9S'])
      expect(imagePane(start + scroll).clips()).toEqual([`0,${row - 1} 1x3`]);
  });

  test('the part below the screen comes into view as it scrolls', () => {
    expect(imagePane(`\x1b[4H${kittyDot('c=1,r=7,C=1')}${'\n'.repeat(5)}`).clips()).toEqual(['0,0 1x4']);
  });
});

describe('deletion', () => {
  // Images 1, 2 and 3 are on the diagonal, 4 is virtual, and a Sixel image is in the corner.
  const scene =
    [1, 2, 3].map((id) => `\x1b[${id};${id}H${kittyDot(`i=${id},p=${id},z=${id}`)}`).join('') +
    `${kittyDot('i=4,U=1')}\x1b[4;1H${placeholders(4, 1, 1)}\x1b[4;9H${sixelBlock(6, 6)}\x1b[2;2H`;

  test.each([
    ['a', '', [1, 2, 3]],
    ['i', 'i=2', [2]],
    ['i', 'i=2,p=2', [2]],
    ['i', 'i=2,p=3', []],
    ['i', 'i=4', [4]],
    ['c', '', [2]],
    ['p', 'x=3,y=3', [3]],
    ['p', 'x=3,y=2', []],
    ['q', 'x=3,y=3,z=3', [3]],
    ['q', 'x=3,y=3,z=1', []],
    ['r', 'x=2,y=4', [2, 3, 4]],
    ['x', 'x=1', [1]],
    ['y', 'y=2', [2]],
    ['y', 'y=4', []],
    ['z', 'z=3', [3]],
    ['z', 'z=-1', []],
  ])('d=%s,%s takes %j, and its capital frees them', (form, keys, gone: number[]) => {
    for (const letter of [form, form.toUpperCase()]) {
      const pane = imagePane(scene + kitty(`a=d,d=${letter},${keys}`));
      const rows = pane.tiles().flatMap(({ clip }) => (clip.x === 8 ? 5 : clip.y + 1));
      expect(rows.sort()).toEqual([1, 2, 3, 4, 5].filter((id) => !gone.includes(id)));
      expect(pane.stats().images).toBe(letter === form ? 5 : 5 - gone.length);
    }
  });

  test('what is in history stays, and keeps its image', () => {
    const pane = imagePane(`${kittyDot('i=1')}\n\n\n\n${kitty('a=p,i=1')}${kitty('a=d,d=A')}`);
    expect(pane.stats()).toMatchObject({ images: 1, placements: 1 });
  });

  test('it ends an unfinished upload', () => {
    const pane = imagePane(kitty('a=T,f=24,s=2,v=1,m=1', 'abc') + kitty('a=d') + kitty('m=0', 'def'));
    expect([pane.clips(), pane.inFlight()]).toEqual([[], 0]);
  });
});

describe('Unicode placeholders', () => {
  test('all 297 marks join the cell before them', () => {
    const marks = [...markNumbers().keys()];
    expect(marks.map((mark) => widthOf(mark.codePointAt(0)!))).toEqual(Array(297).fill(0));
  });

  test('the image is fitted to its cells, and goes where the text goes', () => {
    const pane = imagePane(
      `${stored(42, 20, 20)}${kitty('a=p,U=1,i=42,c=4,r=1')}ab${placeholders(42, 4, 1)}`,
    );
    expect([pane.targets(), pane.clips()]).toEqual([['3,0 2x1'], ['2,0 4x1']]);
    expect(pane.write('\r\x1b[2P').targets()).toEqual(['1,0 2x1']);
    expect(pane.write('\x1b[K').clips()).toEqual([]);
  });

  test('marks choose the cell and the high byte of the id; the underline colour chooses the placement', () => {
    const id = 2 * 2 ** 24 + 0x010203;
    const placements = kitty(`a=p,U=1,i=${id},p=5,c=2,r=2`) + kitty(`a=p,U=1,i=${id},p=6,c=3,r=3`);
    const cell = '\u{10eeee}\u030d\u030d\u030e';
    const pane = imagePane(`${stored(id)}${placements}\x1b[38;2;1;2;3m\x1b[58;5;5m${cell}\x1b[59m${cell}`);
    expect([pane.targets(), pane.clips()]).toEqual([
      ['-1,-1 2x2', '0,-1 3x3'],
      ['0,0 1x1', '1,0 1x1'],
    ]);
  });

  test('rows that line up make one tile', () => {
    expect(imagePane(kittyDot('i=7,U=1,c=3,r=3') + placeholders(7, 3, 3)).clips()).toEqual(['0,0 3x3']);
  });
});

describe('relative placements', () => {
  const child = (id: number, parent: number, keys = '') =>
    kittyDot(`i=${id},p=1,P=${parent},Q=1,q=1,${keys}`);

  test('follow their parent, leave the cursor, and go with it', () => {
    const pane = imagePane(
      `\x1b[2;2H${kittyDot('i=1,p=1,C=1')}${child(2, 1, 'H=2,V=-1')}${child(3, 2, 'V=2')}`,
    );
    expect([pane.clips(), pane.cursor()]).toEqual([
      ['1,1 1x1', '3,0 1x1', '3,2 1x1'],
      [1, 1],
    ]);
    expect(pane.write(`\x1b[1;1H${kitty('a=p,i=1,p=1')}`).clips()).toEqual(['0,0 1x1', '2,1 1x1']);
    expect(pane.write('\x1b[S').clips()).toEqual(['2,0 1x1']);
    expect(pane.write(kitty('a=d,d=i,i=1')).stats()).toMatchObject({ images: 1, placements: 0 });
  });

  test('hang from placeholders', () => {
    const pane = imagePane(`${kittyDot('i=1,p=1,U=1')}${child(2, 1, 'H=1')}`);
    expect(pane.clips()).toEqual([]);
    expect(pane.write(`\x1b[3;4H${placeholders(1, 1, 1)}`).clips()).toEqual(['3,2 1x1', '4,2 1x1']);
  });

  test('are refused with the errors of the protocol', () => {
    const chain = Array.from({ length: 9 }, (_, index) => child(index + 2, index + 1)).join('');
    const pane = imagePane(
      kittyDot('i=1,p=1,q=1') + chain + kitty('a=p,i=1,p=1,P=3,Q=1') + child(20, 77) + child(21, 1, 'U=1'),
    );
    expect(pane.replies()).toEqual([
      'i=10,p=1;ETOODEEP',
      'i=1,p=1;ECYCLE',
      'i=20,p=1;ENOPARENT',
      'i=21,p=1;EINVAL',
    ]);
  });
});

describe('animation', () => {
  const base = kitty('a=T,i=1,f=24,s=2,v=1,q=1', rgb(2, 1, RED));
  const frame = (keys: string, color: number) => kitty(`a=f,i=1,f=24,s=1,v=1,${keys}`, rgb(1, 1, color));
  const show = (number: number) => kitty(`a=a,i=1,c=${number}`);

  test.each([
    ['on nothing', frame('x=1', GREEN) + show(2), '00000000 00ff00ff'],
    ['on a colour', frame('Y=16711816', BLUE) + show(2), '0000ffff 00ff0088'],
    ['on another frame', frame('c=1', GREEN) + show(2), '00ff00ff ff0000ff'],
    ['in place', frame('r=1,x=1', BLUE), 'ff0000ff 0000ffff'],
    ['by blending', kitty('a=f,i=1,r=1,s=1,v=1', Uint8Array.of(0, 0, 255, 51)), 'cc0033ff ff0000ff'],
    ['by replacing', kitty('a=f,i=1,r=1,s=1,v=1,X=1', Uint8Array.of(0, 0, 255, 51)), '0000ff33 ff0000ff'],
    ['from a PNG', kitty('a=f,i=1,r=1,f=100', png(1, 1, rgb(1, 1, GREEN))), '00ff00ff ff0000ff'],
    ['from two frames', frame('', GREEN) + kitty('a=c,i=1,r=2,c=1,w=1,h=1,x=1'), 'ff0000ff 00ff00ff'],
    ['after a deletion', frame('', GREEN) + kitty('a=d,d=f,i=1,r=1'), '00ff00ff 00000000'],
  ])('a frame is made %s', (_, output, pixels) => expect(imagePane(base + output).pixels()).toBe(pixels));

  test('frames are acknowledged by number, and bad requests refused', () => {
    const composing = ['r=9,c=1', 'r=1,c=2,x=1', 'r=1,c=1'].map((keys) => kitty(`a=c,i=1,${keys}`)).join('');
    const pane = imagePane(base + frame('', GREEN) + frame('c=9', GREEN) + composing);
    expect(pane.replies()).toEqual(['i=1,r=2;OK', 'i=1;ENOENT', 'i=1;ENOENT', 'i=1;EINVAL', 'i=1;EINVAL']);
  });

  /** The first pixel of each picture that the pane sends by itself, 50 ms apart. */
  function film(control: string) {
    const frames = frame('z=-1', BLUE) + frame('z=100', GREEN);
    const pane = imagePane(base + frames + kitty(`a=a,i=1,r=1,z=50,${control}`));
    pane.picture();
    return Array.from({ length: 8 }, () => {
      const { bytes } = pane.calls.readBitmap(pane.pictures.at(-1)!.state.images![0].bitmap, 0)!;
      pane.calls.acknowledgeFrame();
      pane.clock.advance(50);
      return 'rgb'[bytes.indexOf(255)];
    }).join('');
  }

  test.each([
    ['s=1', 'rrrrrrrr'],
    ['s=2', 'rggggggg'],
    ['s=3', 'rggrggrg'],
    ['s=3,v=3', 'rggrgggg'],
  ])('%s plays %s', (control, colors) => expect(film(control)).toBe(colors));
});
