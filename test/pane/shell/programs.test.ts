import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import settings from '../../../src/cli/headless/default-settings.precomputed.js';
import { ANY_SIZE } from '../../../src/main/tmux/link.js';
import type { PaneHandle } from '../../../src/pane/handle.js';
import { parsePs, programsOf } from '../../../src/pty/programs.js';
import { macProcesses } from '../../../src/pty/unix/foreground.js';
import { CANDELA, temporaryHome } from '../../support/launched.js';
import { Sshd } from '../../support/sshd.js';
import { attach, factory, opened, start, tmux, view } from '../tmux/support.js';
import { startShell } from './support.js';

const PROMPTS = {
  '.bashrc': "PS1='mine> '",
  '.zshrc': "PS1='mine> '",
  '.config/fish/config.fish': "function fish_prompt; echo -n 'mine> '; end",
};

/** A script that runs only builtins. */
function script() {
  const path = join(tmux.folder, 'a-long-deployment.sh');
  writeFileSync(path, '#!/bin/bash\necho begun\nread line\n', { mode: 0o700 });
  return path;
}

function driver(pane: PaneHandle, ask = () => pane.call('programs')) {
  let count = 0;
  const screen = () => pane.call('screenText', { history: true });
  /** Presses the keys, and expects the answer to become this. */
  const after = async (keys: string, names: string[] | undefined) => {
    await pane.call('sendBytes', Buffer.from(keys));
    await expect.poll(ask, { interval: 10, message: keys }).toEqual(names);
  };
  /** Lets a line run to its end first. */
  const afterAllOf = async (line: string, names: string[]) => {
    await pane.call('sendBytes', Buffer.from(`${line}\necho ran''${++count}\n`));
    await expect.poll(screen, { interval: 10 }).toContain(`ran${count}`);
    await after('', names);
  };
  /** The outer shell would swallow what is typed ahead. */
  const enterDash = async (line = 'dash') => {
    await pane.call('sendBytes', Buffer.from(`${line.replace('dash', "env PS1=in''ner dash")}\r`));
    await expect.poll(screen, { interval: 10 }).toContain('inner');
    await after('', []);
  };
  /** For a line that prints `begun`. The marks tell of it earlier, when a shell would still lose Ctrl+C. */
  const interrupt = async (line: string, names: string[]) => {
    const begun = async () => (await screen()).split('begun').length;
    const before = await begun();
    await after(`${line}\r`, names);
    await expect.poll(begun, { interval: 10 }).toBeGreaterThan(before);
    await after('\x03', []);
  };
  return { after, afterAllOf, enterDash, interrupt };
}

/** What every source must tell, in any shell. */
async function runsJobs({ afterAllOf, interrupt }: ReturnType<typeof driver>) {
  await afterAllOf('true', []);
  await interrupt(script(), ['a-long-deployment.sh']);
  await afterAllOf('sleep 100 &', ['sleep']);
  await afterAllOf('kill %1\rwait', []);
  await afterAllOf(`perl -e 'kill STOP => $$'`, ['perl']);
  await afterAllOf('fg', []);
}

describe.each(['bash', 'zsh', 'fish'])('%s on this machine', (shell) => {
  test('names scripts and jobs, but no nested shell or disowned daemon', async () => {
    const { pane } = await startShell(shell, PROMPTS);
    const drive = driver(pane);
    await runsJobs(drive);
    await drive.enterDash();
    await drive.after('cat\r', ['cat']);
    await drive.after('\x03', []);
    await drive.afterAllOf('exit', []);
    const loop =
      shell === 'fish'
        ? "while true; set -q s; or echo be''gun; set -g s; end"
        : "while :; do echo be''gun; read x; done";
    await drive.interrupt(loop, ['while']);
    await drive.afterAllOf('sleep 30 &\rdisown', []);
  });
});

test.each([
  ['bash', 'exec 7< <(sleep 30)'],
  ['zsh', 'zmodload zsh/zpty; zpty worker sleep 30'],
])('what the prompt of %s keeps running is no program', async (shell, helpers) => {
  const { pane } = await startShell(shell, PROMPTS);
  await driver(pane).afterAllOf(`${helpers}; exec {fd}< <(sleep 30)`, []);
  await start(`exec ${shell} ${shell === 'zsh' ? '-f' : ''}`);
  await driver(view(await attach()).pane).afterAllOf(helpers, []);
});

test('a shell that has replaced itself is idle', async () => {
  await driver((await startShell('bash', PROMPTS)).pane).enterDash('exec dash');
});

test("a script is a program as the pane's own process, and none once it has ended", async () => {
  const pane = factory.spawn({ program: script(), args: [], size: ANY_SIZE, settings });
  opened.push(pane);
  await driver(pane).after('', ['a-long-deployment.sh']);
  await driver(pane).after('\r', []);
});

test("the columns that macOS's ps has are enough", async () => {
  const { pane } = await startShell('bash', PROMPTS);
  const drive = driver(pane, async () => programsOf((await macProcesses(pane.pid))!));
  await runsJobs(drive);
  await drive.after('(read x)\r', ['bash']);
  await drive.after('\x03', []);
  await drive.enterDash();
});

describe('in tmux', () => {
  test.each(['bash', 'dash', 'tcsh'])('%s needs no integration', async (shell) => {
    await start(`exec ${shell}`);
    const drive = driver(view(await attach()).pane);
    await runsJobs(drive);
    await drive.afterAllOf('nohup sleep 30 >/dev/null &', []);
    expect([await tmux.show('#{pane_in_mode}'), await tmux.run('list-buffers')]).toEqual(['0', '']);
  });

  test('each pane gets its own answer, and none without a connection', async () => {
    await start(`exec ${script()}`);
    await tmux.run('new-window', 'exec cat');
    const link = await attach();
    const views = [view(link, 0), view(link, 1)];
    const answers = () => Promise.all(views.map(({ pane }) => pane.call('programs')));
    await expect.poll(answers).toEqual([['a-long-deployment.sh'], ['cat']]);
    link.send('detach');
    await link.ended;
    expect(await answers()).toEqual([undefined, undefined]);
  });

  test('where ps is missing, nothing is known and nothing is shown', async () => {
    await start('exec cat');
    await tmux.run('set-environment', '-g', 'PATH', '/nowhere', ';', 'set-environment', 'PATH', '/nowhere');
    const { pane, waitFor, type } = view(await attach());
    await type('here');
    await waitFor('here');
    expect([await pane.call('programs'), await tmux.show('#{pane_in_mode}')]).toEqual([undefined, '0']);
  });
});

describe('on a host', () => {
  let sshd: Sshd;
  beforeAll(async () => void (sshd = await Sshd.start()));
  afterAll(() => sshd.close());

  async function logIn(host: string) {
    const env = { ...temporaryHome().env, ...sshd.env };
    const [program, ...args] = [...CANDELA, 'ssh', host];
    const pane = factory.spawn({ program, args, env, size: ANY_SIZE, settings });
    opened.push(pane);
    await pane.call('setOnHost', true);
    await expect.poll(() => pane.call('screenText', { history: false })).toContain('remote$');
    return driver(pane);
  }

  test.each(['bash', 'zsh', 'fish'])('%s tells of its jobs', async (shell) => runsJobs(await logIn(shell)));

  test('nothing is known of a shell without marks', async () => (await logIn('dash')).after('', undefined));

  test('nothing is known while an entered line is on its way', async () => {
    const { after } = await logIn('slow');
    await after('', []);
    sshd.link.stall();
    await after('cat\r', undefined);
    sshd.link.resume();
    await after('', ['cat']);
  });
});

test.each([
  ['an idle shell under sudo', ['2 1 2 a 2 S sudo -i', '3 2 3 b 4 S sudo -i', '4 3 4 b 4 S -bash'], []],
  ['a shell inside an editor', ['2 1 2 a 2 S vim', '3 2 3 b 3 S /bin/bash'], ['vim']],
  ['a script that is piped to a shell', ['2 1 2 a 2 Z curl', '3 1 2 a 2 S bash'], ['bash']],
  ['a stopped shell', ['2 1 2 a 1 T bash'], ['bash']],
  ["a prompt's daemon", ['2 1 2 a 1 S /x/gitstatusd-darwin-arm64 -s 1'], []],
  ['a command of a shell', ['2 1 2 a 2 S sh -ec make; make check', '3 2 2 a 2 R make'], ['make']],
])('%s', (_name, lines, names) => {
  const rows = [`1 0 1 a ${lines[0].split(' ')[4]} S -zsh`, ...lines].map((line) =>
    line.replace(/ [STZR] /, '$&- '),
  );
  expect(programsOf({ own: 1, rows: parsePs(rows) })).toEqual(names);
});

test('whatever a table holds, a program that has the terminal of an idle shell is named', () => {
  const id = fc.integer({ min: 1, max: 6 });
  const other = fc.tuple(id, id, id, fc.constantFrom('bash', 'sudo', 'cat', 'sh -c x'));
  fc.assert(
    fc.property(fc.array(other, { maxLength: 6 }), (others) => {
      const lines = others.map(
        ([pid, parent, group, args]) => `${pid + 1} ${parent} ${group} a 9 S - ${args}`,
      );
      const rows = parsePs(['1 0 1 a 9 S - bash', ...lines, '9 1 9 a 9 S - vim']);
      expect(programsOf({ own: 1, rows })?.[0]).toBe('vim');
    }),
    { seed: 1 },
  );
});
