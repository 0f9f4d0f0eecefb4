// Asks COUNT questions, each with a known answer, before it reads any. Then it says what it received.
import { execSync } from 'node:child_process';
import { readSync, writeFileSync } from 'node:fs';

const [count, keyCount] = process.argv.slice(2).map(Number);
const KEY = '\x1b[1;5D';
const positions = Array.from({ length: count }, (_, n) => `${1 + (n % 23)};${1 + (n % 79)}`);
const expected = positions.map((position) => `\x1b[${position}R`);

execSync('stty raw -echo', { stdio: 'inherit' });
writeFileSync(1, '\x1b]2;asking\x07');
writeFileSync(1, positions.map((position) => `\x1b[${position}H\x1b[6n`).join(''));
writeFileSync(1, '\x1b]2;reading\x07');

const received = Buffer.alloc(expected.join('').length + keyCount * KEY.length);
for (let length = 0; length < received.length;)
  length += readSync(0, received, length, received.length - length);

const messages = received.toString().split(/(?=\x1b)/);
const replies = messages.filter((message) => message !== KEY);
const inOrder = replies.filter((reply, n) => reply === expected[n]).length;
writeFileSync(1, `\x1b[H${inOrder} replies in order, ${messages.length - replies.length} whole keys`);
