import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { folder } from '../config/support.js';

function setUp(files) {
  const at = folder(files);
  const env = { ...process.env, HOME: at(), XDG_CONFIG_HOME: at() };
  const config = (...args) =>
    spawnSync(process.execPath, ['bin/candela.js', 'config', ...args], { env, encoding: 'utf8' });
  return { at, config };
}

test('check prints each problem with its place, and exits 1', () => {
  const { at, config } = setUp({ 'candela/config.toml': '[font]\nsise = 3\n', 'good.toml': 'font.size = 9' });
  const stderr = `${at('candela/config.toml')}:2:1: font.sise: unknown key; did you mean "size"?\n`;
  expect(config('check')).toMatchObject({ status: 1, stderr });
  expect(config('check', at('good.toml')).status).toBe(0);
  expect(config('check', at('absent.toml'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no such file'),
  });
});

test('path, defaults and schema', () => {
  const { at, config } = setUp();
  expect(config('path').stdout).toBe(`${at('candela/config.toml')}\n`);
  expect(parse(config('defaults').stdout).scrollback).toMatchObject({ lines: 1_000_000, megabytes: 128 });
  expect(JSON.parse(config('schema').stdout).properties.font.properties.size).toMatchObject({
    type: 'number',
    default: 14,
  });
  expect(config('chek')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('did you mean "check"'),
  });
});

test('import makes a theme that the config can name, and replaces none unasked', () => {
  const { at, config } = setUp({ 'candela/config.toml': 'theme = "kitty"', 'kitty.conf': 'background #000' });
  expect(config('import', 'test/config/foreign/samples/kitty.conf').status).toBe(0);
  expect(config('check').status).toBe(0);
  expect(config('import', at('kitty.conf'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(config('import', '--force', at('kitty.conf')).status).toBe(0);
});

test('a damaged binary preset is refused as that', () => {
  const { at, config } = setUp({ 'a.itermcolors': Buffer.from('bplist00\xdf\x10', 'latin1') });
  expect(config('import', at('a.itermcolors'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('invalid property list'),
  });
});

test("a scheme's name cannot leave the themes folder", () => {
  const { at, config } = setUp({ 'scheme.json': '{ "name": "../config", "red": "#f00" }' });
  config('import', at('scheme.json'));
  expect(readdirSync(at('candela'), { recursive: true })).toEqual(['themes', 'themes/config.toml']);
});

test('migrate finds the config, replaces ours only when forced, and keeps a copy', () => {
  const { at, config } = setUp({
    'kitty/kitty.conf': 'font_size 9\ncursor_trail 1',
    'candela/config.toml': '# mine',
  });
  expect(config('migrate')).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') });
  const { stdout, stderr } = config('migrate', '--print');
  expect(stderr).toBe(
    `${at('kitty/kitty.conf')}:2: cursor_trail: Candela has no such setting\nCarried over 1 of 2 settings from kitty.\n`,
  );
  expect(config('migrate', '--force').status).toBe(0);
  const saved = ['config.toml', 'config.toml.before-migrate'].map((name) =>
    readFileSync(at(`candela/${name}`), 'utf8'),
  );
  expect(saved).toEqual([stdout, '# mine']);
});
