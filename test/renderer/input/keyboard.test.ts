import { expect, test } from 'vitest';
import { attachKeyboard } from '../../../src/renderer/input/keyboard.js';
import { bytesOf } from '../../input/support.js';

/** Replays the events of another platform, and collects what a program would get. */
function keyboardOn(platform: string, kittyFlags = 0, options = {}) {
  const fire = (type: string, fields = {}) => {
    const event = Object.assign(
      new Event(type, { cancelable: true }),
      { getModifierState: () => false },
      fields,
    );
    return textarea.dispatchEvent(event);
  };
  const textarea: EventTarget = Object.assign(new EventTarget(), {
    blur: () => (fire('compositionend', { data: '´' }), fire('blur')),
    focus() {},
  });
  const sent: string[] = [];
  attachKeyboard({
    textarea: textarea as HTMLTextAreaElement,
    platform,
    optionAsAlt: () => 'left',
    intercept: () => false,
    onPreedit() {},
    sendKey: (input) => void sent.push(bytesOf(input, { kittyFlags })),
    sendText: (text) => void sent.push(text),
    ...options,
  });
  /** As Chromium does: each event follows unless the one before was cancelled. */
  const press = (fields: { key: string; [field: string]: unknown }, typed = fields.key) => {
    if (!fire('keydown', fields)) return;
    for (const data of typed)
      if (fire('keypress', { ...fields, key: data })) fire('beforeinput', { inputType: 'insertText', data });
  };
  return { fire, press, sent: () => sent.join('') };
}

test('only the chosen Option key is Alt, and its dead keys compose nothing', () => {
  const { fire, press, sent } = keyboardOn('darwin');
  const optionB = { key: '∫', code: 'KeyB', altKey: true };
  fire('keydown', { key: 'Alt', code: 'AltRight', altKey: true });
  press(optionB);
  fire('keyup', { key: 'Alt', code: 'AltRight' });
  fire('keydown', { key: 'Alt', code: 'AltLeft', altKey: true });
  fire('keydown', { key: 'Dead', code: 'KeyE', keyCode: 229, altKey: true });
  fire('compositionupdate', { data: '´' });
  press(optionB);
  expect(sent()).toBe('∫\x1be\x1bb');
});

test('on macOS, releasing Command releases the key that was pressed with it', () => {
  const { fire, sent } = keyboardOn('darwin', 3);
  const reachesMenu = fire('keydown', { key: 'j', code: 'KeyJ', metaKey: true });
  fire('keyup', { key: 'Meta', code: 'MetaLeft' });
  expect([sent(), reachesMenu]).toEqual(['\x1b[106;9u\x1b[106;1:3u', true]);
});

test('on Windows, the key after a dead key is left to the system, which sends the result once', () => {
  const { fire, press, sent } = keyboardOn('win32');
  fire('keydown', { key: 'Dead', code: 'Equal' });
  expect(fire('keydown', { key: 'e', code: 'KeyE' })).toBe(true);
  fire('beforeinput', { inputType: 'insertText', data: 'é' });
  press({ key: 'e', code: 'KeyE' });
  expect(sent()).toBe('ée');
});

test('losing the focus releases held keys once', () => {
  const { fire, press, sent } = keyboardOn('linux', 3);
  press({ key: 'w', code: 'KeyW' });
  fire('blur');
  fire('keyup', { key: 'w', code: 'KeyW' });
  expect(sent()).toBe('w\x1b[119;1:3u');
});

test('on Windows, a dead key that does not combine types both characters', () => {
  const { press, sent } = keyboardOn('win32');
  press({ key: 'Dead', code: 'Equal' }, '');
  press({ key: 'x', code: 'KeyX' }, '´x');
  expect(sent()).toBe('´x');
});

test("on macOS, an input method's single character replaces the key, which then has no release", () => {
  const { fire, press, sent } = keyboardOn('darwin', 3);
  const comma = { key: ',', code: 'Comma', keyCode: 188 };
  press(comma, '，');
  fire('keyup', comma);
  press(comma, '');
  fire('keyup', comma);
  expect(sent()).toBe('，');
});

test('a key that types its own character is pressed, repeated and released with it', () => {
  const { fire, press, sent } = keyboardOn('linux', 0b11011);
  const e = { key: 'e', code: 'KeyE' };
  press(e, 'é');
  press({ ...e, repeat: true });
  press({ ...e, repeat: true });
  fire('keyup', e);
  expect(sent()).toBe('é\x1b[101;;101u\x1b[101;1:2;101u\x1b[101;1:3u');
});

test('a character that one keypress cannot hold is typed whole', () => {
  const { press, sent } = keyboardOn('linux');
  press({ key: '𞤢', code: 'KeyA' }, '\ue922');
  expect(sent()).toBe('𞤢');
});

test.each([
  ['alone', ',', false, ''],
  ['as the end of other text', 'ç', false, 'ç'],
  ['through an input method, in a key sequence', '，', true, ''],
])('a bound key that is typed %s', (_, typed, inSequence, expected) => {
  const { press, sent } = keyboardOn('linux', 0, { intercept: () => true, expectsCommand: () => inSequence });
  press({ key: ',', code: 'Comma' }, typed);
  expect(sent()).toBe(expected);
});
