// The slow paths that people feel: a second launch, typing after an image, and a very long line.
import { spawn } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { headlessPane } from './headless-pane.js';
import { median, milliseconds, printTable, ROUNDS } from './measure.js';
import { type Display, pause, poll } from './window/display.js';
import { withDisplay, withRunning } from './window/running.js';
import { ALACRITTY, candela, CANDELA_COMMAND, MARKER, paint } from './window/terminals.js';

const SECOND_MARKER = 0x00ffff;

export async function secondLaunch(display: Display): Promise<void> {
  const flag = join(display.folder, 'started');
  const script = 'if [ -e "$0" ]; then printf %s "$2"; sleep 1; else : > "$0"; printf %s "$1"; read line; fi';
  const args = ['-c', script, flag, paint(MARKER), paint(SECOND_MARKER)];
  const config = `[shell]\nprogram = "sh"\nargs = ${JSON.stringify(args)}`;
  const commands = [
    process.env.CANDELA_BENCH_SOURCE ? [process.execPath, 'bin/candela.js'] : CANDELA_COMMAND.slice(0, 1),
    ALACRITTY.command(['sh', ...args], 80, 24),
  ];
  const times = commands.map((): number[] => []);
  await withRunning(
    display,
    CANDELA_COMMAND,
    (running) => {
      running.shows();
      pause(2000);
      for (let round = 0; round < 2 * ROUNDS; round++) {
        for (const [index, [command, ...rest]] of commands.entries()) {
          const start = performance.now();
          spawn(command, rest, { env: running.env, stdio: 'ignore' });
          running.shows(SECOND_MARKER);
          times[index].push(performance.now() - start);
          poll(20, () => !display.find(SECOND_MARKER));
          pause(500);
        }
      }
    },
    config,
  );
  printTable('Launch to prompt, ms', [['A second Candela', `A fresh ${ALACRITTY.name}`], times.map(median)]);
}

/** The key comes as soon as the terminal has answered a query that follows the image. */
export function echoAfterImage(display: Display): Promise<void> {
  const [image, flag] = [join(display.folder, 'image.vt'), join(display.folder, 'shown')];
  const pixels = Buffer.alloc(3840 * 2160 * 3, 'picture').toString('base64');
  const parts = pixels.match(/.{1,4096}/g) ?? [];
  const control = (index: number): string =>
    `${index === 0 ? 'a=T,q=2,f=24,s=3840,v=2160,c=60,r=18,' : ''}m=${Number(index < parts.length - 1)}`;
  writeFileSync(
    image,
    `\x1b[3H${parts.map((part, index) => `\x1b_G${control(index)};${part}\x1b\\`).join('')}`,
  );
  const script = `stty raw -echo; printf '\\033[?25l%s' "$2"
    while read -rn1; do
      printf '\\033[H%s' "$3"; read -rn1
      printf '\\033_Ga=d,d=A\\033\\\\'; cat "$0"; printf '\\033[5n'; read -rdn; : > "$1"; read -rn1; printf '\\033[H%s' "$2"
    done`;
  const program = ['bash', '-c', script, image, flag, paint(MARKER), paint(SECOND_MARKER)];
  return withRunning(display, candela().command(program, 80, 24), (running) => {
    const spot = running.shows();
    running.focus(spot);
    const echo = (color: number): number => {
      const start = performance.now();
      display.act('key --delay 0 a');
      poll(0.25, () => display.colorAt(spot) === color);
      return performance.now() - start;
    };
    const times = Array.from({ length: 2 * ROUNDS }, () => {
      pause(1500);
      const plain = echo(SECOND_MARKER);
      rmSync(flag, { force: true });
      display.act('key --delay 0 a');
      poll(1, () => existsSync(flag));
      return [plain, echo(MARKER)];
    });
    printTable('Key to pixels, ms', [
      ['Plain', 'Just after a 4K image'],
      [0, 1].map((column) => median(times.map((pair) => pair[column]))),
    ]);
  });
}

async function scrollStep(lineColumns: number): Promise<number> {
  const { pane, calls } = headlessPane(80, 24, 10_000);
  pane.write(Buffer.from(`${'x'.repeat(lineColumns)}\r\n`.repeat(256_000 / lineColumns) + '\r\n'.repeat(24)));
  calls.setVisible(true);
  calls.scroll({ to: 0.5 });
  const times: number[] = [];
  for (let step = 0; step < 1000; step++) {
    calls.acknowledgeFrame();
    times.push(await milliseconds(() => calls.scroll({ by: 'rows', amount: -1 })));
  }
  pane.dispose();
  return median(times);
}

export async function run(): Promise<void> {
  printTable('One step of scrolling, ms', [
    ['Lines of 80 columns', 'One line of 256,000'],
    [await scrollStep(80), await scrollStep(256_000)],
  ]);
  await withDisplay(secondLaunch);
  await withDisplay(echoAfterImage);
}
