// Edits a file in Neovim without one sleep. Usage: node examples/neovim.js [RUNS]
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { spawn } from 'candela/harness';

async function editIn(folder) {
  await writeFile(join(folder, 'list.txt'), 'pears\napples\n');
  const nvim = spawn('nvim', ['--clean', '-n', '--cmd', 'set mouse=a', 'list.txt'], {
    cols: 60,
    rows: 10,
    cwd: folder,
    hermetic: true,
    env: { HOME: folder, LANG: 'C.UTF-8', PATH: process.env.PATH },
    timeoutMs: 30_000,
  });
  try {
    await nvim.waitUntil((screen) => screen.state.alternate_screen && screen.lines[1] === 'apples');

    await nvim.type('Gofigs 漢');
    // One predicate holds all that must be true at one instant.
    await nvim.waitUntil((screen) => screen.contains('-- INSERT --') && screen.lines[2] === 'figs 漢');

    // Escape and a key right behind it would read as Alt and that key, so wait for its effect.
    await nvim.press('escape');
    await nvim.waitUntil((screen) => !screen.contains('-- INSERT --'));

    await nvim.type(':sort\r');
    const sorted = await nvim.snapshotAfter(/^apples\nfigs 漢\npears$/);
    assert.deepEqual(sorted.find('漢'), { row: 1, col: 5, text: '漢', width: 2 });

    // A click is an error until the program tracks the mouse.
    await nvim.waitUntil(({ state }) => state.mouse_mode !== 'off');
    await nvim.click(sorted.find('ears'));
    await nvim.waitUntil(({ cursor }) => cursor.row === 2 && cursor.col === 1);

    await nvim.resize(40, 14);
    // Only the repaint can put the status line on this row.
    await nvim.waitUntil((screen) => screen.lines[12].startsWith('list.txt [+]'));

    await nvim.type(':wq\r');
    const { code, screen } = await nvim.waitExit();
    assert.deepEqual([code, screen.state.alternate_screen], [0, false]);
    assert.equal(await readFile(join(folder, 'list.txt'), 'utf8'), 'apples\nfigs 漢\npears\n');
  } finally {
    await nvim.close();
  }
}

const runs = Number(process.argv[2] ?? 1);
let passed = 0;
for (let run = 0; run < runs; run++) {
  const folder = await mkdtemp(join(tmpdir(), 'candela-example-'));
  await editIn(folder).then(() => passed++, console.error);
  await rm(folder, { recursive: true });
}
console.log(`${passed} of ${runs} runs passed`);
process.exitCode = passed === runs ? 0 : 1;
