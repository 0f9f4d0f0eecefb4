// Writes one kind of hostile output without end, and never reads.
import { execSync } from 'node:child_process';
import { createCipheriv } from 'node:crypto';
import { writeFileSync } from 'node:fs';

const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
const OPENERS = [
  '\x1b]52;c;',
  '\x1b]8;;',
  '\x1bP$q',
  '\x1bPq',
  '\x1b_Ga=T;',
  '\x1b]1337;File=inline=1:',
  '\x1b[',
  '\x1b^',
];
const DIGITS = '1234567890'.repeat(400);

const marks = (n) =>
  [0, 1, 2, 3].map((place) => String.fromCharCode(0x300 + (Math.floor(n / 112 ** place) % 112))).join('');
const rgb = (n) => `${(n >> 16) & 255};${(n >> 8) & 255};${n & 255}`;
const endLine = (n) => (n % 16 === 0 ? '\r\n' : '');

const KINDS = {
  random: () => noise.update(Buffer.alloc(4096)).toString('latin1'),
  unterminated: (n) => (n % 5000 === 0 ? OPENERS[(n / 5000) % OPENERS.length] : DIGITS),
  links: (n) => `\x1b]8;id=${n};https://example.com/${n}\x1b\\link\x1b]8;;\x1b\\${endLine(n)}`,
  styles: (n) => `\x1b[38;2;${rgb(n)};48;2;${rgb(n >> 8)}mx${endLine(n)}`,
  clusters: (n) => `e${marks(n)}${endLine(n)}`,
  overwrite: (n) =>
    `\x1b[${n % 24};${n % 79}H\x1b]8;;https://example.com/${n}\x07\x1b[38;2;${rgb(n)}me${marks(n)}`,
  endlessLine: () => DIGITS,
  events: (n) =>
    `\x07\x1b]2;${n}\x07\x1b]7;file:///${n}\x07\x1b]133;A\x07$ \x1b]133;C\x07\r\n\x1b]133;D;0\x07\x1b[6n`,
};

const [kind] = process.argv.slice(2);
execSync('stty raw -echo', { stdio: 'inherit' });
for (let n = 0; ;) {
  let text = '';
  while (text.length < 65536) text += KINDS[kind](n++);
  writeFileSync(1, text, kind === 'random' ? 'latin1' : 'utf8');
}
