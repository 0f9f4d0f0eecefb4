import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// Tests wait on conditions, so these limits only matter when one fails or the machine is busy.
const timeouts = { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 20_000 } } };

const IS_LINUX = process.platform === 'linux';

/** The other folders' tests assume GNU programs or /proc, and those of the window an X server. */
const PORTABLE = [
  'test/{grid,input,platform,vt,workspace}/*.test.ts',
  'test/{pane/{find,input,modes,view,worker},renderer/input}/*.test.ts',
  'test/pane/shell/bash-hooks.test.ts',
];

const PACKAGES = 'test/support/packages-setup.ts';
const headless = { ...timeouts, maxWorkers: Math.max(2, availableParallelism() - 1) };

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    projects: [
      { test: { ...headless, name: 'portable', include: PORTABLE } },
      {
        test: {
          ...headless,
          name: 'headless',
          include: IS_LINUX ? ['test/**/*.test.ts'] : [],
          exclude: ['test/window/**', ...PORTABLE],
          globalSetup: PACKAGES,
        },
      },
      {
        test: {
          ...timeouts,
          name: 'window',
          include: [IS_LINUX ? 'test/window/**/*.test.ts' : 'test/window/package.test.ts'],
          globalSetup: [PACKAGES, 'test/support/window-setup.ts'],
          setupFiles: IS_LINUX ? 'test/support/display-per-file.ts' : [],
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
