import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { hasDesktopEntry } from '../../src/main/features/dropdown/desktop-entry.js';
import { withoutTakingFocus } from '../../src/main/features/system/unfocused.js';
import { folder } from '../config/support.js';

test.each([true, false])(
  'on Windows a reload leaves the task bar as it was (drop-down: %s)',
  (isDropdown) => {
    const state = { isFocusable: true, hasButton: !isDropdown };
    const browser = {
      isFocused: () => false,
      setFocusable: (isFocusable: boolean) => Object.assign(state, { isFocusable, hasButton: isFocusable }),
      setSkipTaskbar: (skip: boolean) => (state.hasButton = !skip),
    };
    const during: boolean[] = [];
    withoutTakingFocus(browser, { platform: 'win32', isDropdown }, () => during.push(state.isFocusable));
    expect([during, state]).toEqual([[false], { isFocusable: true, hasButton: !isDropdown }]);
  },
);

test("the desktop file has the app's reverse-DNS id, and ships with the package", () => {
  const [, id] = /^appId: (\w+(?:\.\w+){2,})$/m.exec(readFileSync('electron-builder.yml', 'utf8'))!;
  const file = `packaging/linux/deb/${id}.desktop`;
  expect(manifest.desktopName).toBe(`${id}.desktop`);
  expect(manifest.files).toContain(file);
  expect(readFileSync(file, 'utf8')).toMatch(/^Exec=candela$/m);
});

test.skipIf(process.platform === 'win32')(
  "a desktop file is found in the user's and the system's folders",
  async () => {
    const path = folder({ 'own/applications/a.desktop': '', 'system/applications/b.desktop': '' });
    const env = { XDG_DATA_HOME: path('own'), XDG_DATA_DIRS: `${path('none')}:${path('system')}` };
    const found = ['a', 'b', 'c'].map((name) => hasDesktopEntry(`${name}.desktop`, env));
    expect(await Promise.all(found)).toEqual([true, true, false]);
  },
);
