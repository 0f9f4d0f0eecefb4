import fc from 'fast-check';

const TEXT = [
  'a',
  'hello ',
  'the quick brown fox jumps',
  ' ',
  '漢',
  '字字',
  'é',
  'e\u0301',
  '\u0301',
  '\u0301'.repeat(40),
  '─',
  '😀',
  '👩\u200d💻',
  '🇯🇵',
  '❤\ufe0f',
  '⌚\ufe0e',
  'क्षि',
  '\u0600',
  '\u1100\u1161',
];
const CONTROLS = ['\r', '\n', '\r\n', '\b', '\t', '\x0e', '\x0f', '\x07', '\x18', '\x7f', '\u009b'];
const ESCAPES = [
  '7',
  '8',
  'D',
  'E',
  'M',
  'H',
  '6',
  '9',
  'V',
  'W',
  'N',
  '(0',
  '(B',
  ')0',
  '#8',
  '(%5',
  '<',
  '#6',
  '#3',
  'c',
];
const FINALS = [
  ...'ABCDEFGHIJKLMPSTXZ@`abdefgnrsu',
  '?J',
  '?K',
  ' @',
  ' A',
  "'}",
  "'~",
  '"q',
  '$x',
  '$z',
  '${',
  '$v',
  '$r',
  '$t',
  '*x',
  '!p',
];
const MODES = [
  '4',
  '20',
  '?2',
  '?6',
  '?7',
  '?25',
  '?41',
  '?45',
  '?47',
  '?69',
  '?1047',
  '?1049',
  '?2026',
  '?2027',
];
const STYLES = ['', '0', '1', '4:3', '7', '31', '44', '38;5;200', '48;2;1;2;3', '58:2::4:5:6', '49'];
const STRINGS = [
  ']0;title\x07',
  ']8;;http://a/\x1b\\',
  ']8;;\x07',
  ']133;A\x07',
  ']133;C\x07',
  ']133;D;1\x07',
  'P$qm\x1b\\',
  ']2;é\u009c',
  ']0;open',
  ']66;s=2;Hi\x07',
  ']66;s=3:n=1:d=2:v=2;é漢\x07',
  ']66;w=3;ab\x07',
  ']66;w=1;😀\x07',
  ']66;w=1:n=1:d=2;xy\x07',
];

const from = <T>(values: readonly T[]) => fc.constantFrom(...values);
const parameter = fc.oneof({ weight: 9, arbitrary: fc.nat(12).map(String) }, from(['', '65', '999999']));

const controlSequence = fc
  .tuple(fc.array(parameter, { maxLength: 7 }), from(FINALS))
  .map(([values, final]) =>
    final[0] === '?' ? `\x1b[?${values.join(';')}${final[1]}` : `\x1b[${values.join(';')}${final}`,
  );

const validPiece = fc.oneof(
  { weight: 10, arbitrary: from(TEXT) },
  { weight: 5, arbitrary: from(CONTROLS) },
  { weight: 6, arbitrary: controlSequence },
  { weight: 3, arbitrary: from(STYLES).map((style) => `\x1b[${style}m`) },
  {
    weight: 2,
    arbitrary: fc.tuple(from(MODES), from(['h', 'l'])).map(([mode, how]) => `\x1b[${mode}${how}`),
  },
  from(ESCAPES).map((escape) => `\x1b${escape}`),
  from(STRINGS).map((string) => `\x1b${string}`),
);

/** Mostly what programs write, with some bytes that none should. */
export const randomOutput = fc
  .array(
    fc.oneof(
      { weight: 30, arbitrary: validPiece.map((text): Uint8Array => Buffer.from(text)) },
      fc.uint8Array({ maxLength: 4 }),
    ),
    { maxLength: 120, size: 'max' },
  )
  .map((pieces) => Buffer.concat(pieces));

/** Styled lines of mixed widths, as a shell session leaves them. */
export const randomLines = fc.array(
  fc
    .array(
      fc.oneof(
        from(TEXT.filter((text) => !text.startsWith('\u0301'))),
        from(STYLES).map((style) => `\x1b[${style}m`),
      ),
      { maxLength: 10 },
    )
    .map((pieces) => `${pieces.join('')}\x1b[m`),
  { maxLength: 20, size: 'max' },
);

/** Runs of plain lines, as `cat` leaves them, between other output. */
export const randomLog = fc
  .array(
    fc.oneof(
      validPiece,
      fc
        .array(
          from([
            '\r\n',
            '\r\n',
            '1\r\n',
            'fourteen cells\r\n',
            'a line that wraps twice or more\r\n',
            'a\tb\r\n',
            'a\r',
            '\b\b',
            '\n',
          ]),
          { maxLength: 40, size: 'max' },
        )
        .map((lines) => lines.join('')),
    ),
    { maxLength: 12, size: 'max' },
  )
  .map((pieces) => Buffer.from(pieces.join('')));

/** The same between margins, with text above and below them, on either screen. */
export const randomLogInMargins = fc
  .tuple(from(['', '\x1b[?1049h', '\x1b[?6h', '\x1b[44m']), randomLog, fc.nat(4), fc.nat(7), randomLog)
  .map(([start, before, top, bottom, inside]) =>
    Buffer.concat([Buffer.from(start), before, Buffer.from(`\x1b[${top};${bottom}r`), inside]),
  );

/** Rows written again from their start, as full-screen programs do. */
export const randomRedraws = fc
  .array(
    fc.oneof(
      { weight: 6, arbitrary: from(TEXT) },
      {
        weight: 5,
        arbitrary: from(['\r', '\x1b[H', '\x1b[K', '\x1b[K\r\n', '\b\x1b[K', '\x1b[44m', '\x1b[m']),
      },
      validPiece,
    ),
    { maxLength: 60, size: 'max' },
  )
  .map((pieces) => Buffer.from(pieces.join('')));

const sgrNumber = from([
  '',
  '0',
  '1',
  '2',
  '4',
  '5',
  '7',
  '22',
  '31',
  '38',
  '39',
  '44',
  '48',
  '49',
  '58',
  '59',
  '255',
  '256',
  '0001',
  '00000038',
  '70000',
  '104',
  '93',
]);
const sgr = fc.oneof(
  from([
    '',
    '0',
    '1;31',
    '44',
    '38;5;9',
    '38;2;1;22;255;48;2;9;9;9',
    '38:2::1:2:3',
    '48:2:1:2:3',
    '58:5:7',
    '4:3',
    '38;2;1;2',
  ]),
  fc
    .tuple(
      from(['', '38;', '38;2;', '48:2:']),
      fc.array(fc.tuple(sgrNumber, from([';', ';', ':'])), { maxLength: 6 }),
    )
    .map(([start, rest]) => start + rest.flat().slice(0, -1).join('')),
);
/** One of each break class and width, and the selectors. */
const CLUSTER_PARTS = [
  ...'ae 漢한가\u1100\u1161\u11a8\u0301\u200d\u200b\u0600\ufe0f\ufe0e❤👩💻\u{1f3fb}🇯🇵क\u094d\u093f\u0e33\u{20000}',
];

/** Lines that the kernel takes, and all that it must stop at. */
export const randomStyledLines = fc
  .tuple(
    from(['', '\x1b[?2027h']),
    fc.array(
      fc.oneof(
        { weight: 8, arbitrary: from(['\r\n', '\r\n', 'word', '\x1b[m\r\n', '🇯🇵', '👩\u200d💻', 'é']) },
        { weight: 6, arbitrary: from(CLUSTER_PARTS) },
        { weight: 3, arbitrary: sgr.map((params) => `\x1b[${params}m`) },
        {
          weight: 2,
          arbitrary: from([
            '\t',
            '\x1b[K',
            '\x1b(B',
            '\x1b(0',
            '\x1b[D',
            '\u0301'.repeat(15),
            'seventeen columns',
          ]),
        },
      ),
      { maxLength: 90, size: 'max' },
    ),
  )
  .map(([mode, pieces]) => Buffer.from(mode + pieces.join('')));
