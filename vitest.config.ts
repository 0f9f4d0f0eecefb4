import { defineConfig } from 'vitest/config';

// Tests wait on conditions, so these limits only matter when one fails or the machine is busy.
const timeouts = { testTimeout: 60_000, hookTimeout: 60_000, expect: { poll: { timeout: 20_000 } } };

export default defineConfig({
  test: {
    globalSetup: 'test/support/global-setup.ts',
    projects: [
      {
        test: { ...timeouts, name: 'headless', include: ['test/**/*.test.ts'], exclude: ['test/window/**'] },
      },
      {
        test: {
          ...timeouts,
          name: 'window',
          include: ['test/window/**/*.test.ts'],
          globalSetup: 'test/support/window-setup.ts',
          // The display has one keyboard focus, one pointer and one clipboard.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
