import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { KeyMatcher } from '../../src/config/keys/key-matcher.js';
import { buildKeymap } from '../../src/config/keys/keymap.js';
import { configSchema } from '../../src/config/schema.js';
import { PHYSICAL_KEYS } from '../../src/input/physical-keys.js';
import { translateKey } from '../../src/renderer/input/dom-keys.js';
import { bytesOf } from '../input/support.js';

const LAYOUTS =
  `us us(intl) us(dvorak) us(dvp) us(colemak) gb de de(nodeadkeys) ch ch(fr) fr fr(oss) fr(bepo) be ca
  es latam pt br it nl se no dk fi is ee lt lv pl cz sk hu ro hr tr tr(f) vn jp kr
  ru ua by bg rs gr il ara ir th in am ge`.split(/\s+/);

const KEYSYMS: Record<string, { description?: string }> = createRequire(import.meta.url)('x11').keySyms;
/** The scan code of the key before each row's first. */
const ROW_STARTS = { AE: 1, AD: 15, AC: 29, AB: 43 };
const ODD_KEYS = { TLDE: 41, BKSL: 43, LSGT: 86 };

function characterOf(keysym: string) {
  const [, hex] = /^(?:U|0x0?100)([\da-f]{4,5})$/i.exec(keysym) ?? [];
  if (hex) return String.fromCodePoint(parseInt(hex, 16));
  return /^\((.)\)/u.exec(KEYSYMS[`XK_${keysym}`]?.description ?? '')?.[1];
}

/** Each character of a layout as xkb has it, with the keys that type it. */
function strokesOf(layout: string) {
  const parts = { keycodes: 'evdev', types: 'complete', compat: 'complete', symbols: `pc+${layout}` };
  const source = Object.entries(parts).map(([part, name]) => `xkb_${part} { include "${name}" };`);
  const input = `xkb_keymap { ${source.join(' ')} };`;
  const compiled = execFileSync('xkbcomp', ['-w0', '-xkb', '-', '-'], { input, encoding: 'utf8' });
  const keys = compiled.matchAll(/key <(A[B-E]\d\d|TLDE|BKSL|LSGT)> \{[^}]*?\[ ([^\]]*)\]/g);
  return [...keys].flatMap(([, name, keysyms]) => {
    const scanCode = ODD_KEYS[name] ?? ROW_STARTS[name.slice(0, 2)] + Number(name.slice(2));
    const { code } = PHYSICAL_KEYS.find((key) => key.scanCode === scanCode)!;
    const levels = keysyms.split(',', 4).map((keysym) => characterOf(keysym.trim()));
    return levels.flatMap((text, level) =>
      text ? { code, text, unshifted: levels[0], shift: level % 2 === 1, altGraph: level > 1 } : [],
    );
  });
}

type Stroke = ReturnType<typeof strokesOf>[number];

function keyboardOn(platform: string) {
  const keymap = buildKeymap(configSchema.parse({}), platform, () => {});
  const matcher = new KeyMatcher(keymap);
  /** The action that a stroke runs, or the bytes that it sends. */
  function press({ code, text, unshifted, shift, altGraph }: Stroke, held = '') {
    // AltGr is Ctrl and Alt on Windows, and Option on macOS.
    const event = {
      ...{ type: 'keydown', key: text, code, keyCode: 0, location: 0, repeat: false, shiftKey: shift },
      ctrlKey: held.includes('ctrl') || (altGraph && platform === 'win32'),
      altKey: held.includes('alt') || (altGraph && platform !== 'linux'),
      metaKey: false,
      getModifierState: (name: string) => name === 'AltGraph' && altGraph,
    };
    const input = translateKey(event, { platform, optionIsAlt: false, unshifted: () => unshifted })!;
    const match = matcher.match(input);
    return match.type === 'action' ? { action: match.steps[0].action } : { bytes: bytesOf(input) };
  }
  return { keymap, press };
}

const linux = keyboardOn('linux');
const everywhere = [linux, keyboardOn('win32'), keyboardOn('darwin')];

describe.each(LAYOUTS)('in the layout %s', (layout) => {
  const strokes = strokesOf(layout);
  const lettersOf = (text: string) => (/[\ufef5-\ufefc]/.test(text) ? text.normalize('NFKC') : text);

  test('every character is typed, and with Alt all but the digits', () => {
    expect(strokes.length).toBeGreaterThan(80);
    const lost = strokes.filter(
      (stroke) =>
        everywhere.some(({ press }) => press(stroke).bytes !== lettersOf(stroke.text)) ||
        (!/\p{Nd}/u.test(stroke.text) &&
          linux.press(stroke, 'alt').bytes !== `\x1b${lettersOf(stroke.text)}`),
    );
    expect(lost).toEqual([]);
  });

  test('every control character that it has a key for is typed, with Alt too', () => {
    for (const usable of [strokes, strokes.filter(({ altGraph }) => !altGraph)]) {
      const controls = usable
        .filter(({ text }) => /[@[-_a-z]/.test(text))
        .map(({ text }) => String.fromCharCode(text.charCodeAt(0) & 0x1f));
      const sent = (held: string) => new Set(usable.map((stroke) => linux.press(stroke, held).bytes));
      const [plain, withAlt] = [sent('ctrl'), sent('ctrl alt')];
      expect(controls.filter((control) => !plain.has(control) || !withAlt.has(`\x1b${control}`))).toEqual([]);
    }
  });

  test('the shortcuts on letters, and those for the size of text, can be pressed', () => {
    const reached = new Set(
      strokes.flatMap((stroke) => ['ctrl', 'ctrl alt'].map((held) => linux.press(stroke, held).action)),
    );
    const missed = linux.keymap.filter(
      ({ keys, steps: [{ action }] }) => /^ctrl\+([-=0]|.*\+[a-z])$/.test(keys[0]) && !reached.has(action),
    );
    expect(missed.map(({ keys }) => keys[0])).toEqual(
      // Greek has punctuation there, which no event tells from a Latin layout's.
      layout === 'gr' ? ['ctrl+shift+q'] : [],
    );
  });
});
