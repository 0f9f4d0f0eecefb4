import * as z from 'zod';

export const profile = z.strictObject({
  program: z
    .string()
    .min(1)
    .optional()
    .describe('The program to run. Without it, your login shell.')
    .meta({ examples: ['fish'] }),
  args: z
    .array(z.string())
    .optional()
    .describe("The program's arguments.")
    .meta({ examples: [['--login']] }),
  cwd: z
    .string()
    .min(1)
    .optional()
    .describe('The directory to start in. `~` is your home.')
    .meta({ examples: ['~/src'] }),
  env: z
    .record(z.string(), z.string())
    .default({})
    .describe('Environment variables to add.')
    .meta({ examples: [{ EDITOR: 'nvim' }] }),
});

export type Profile = z.output<typeof profile>;
