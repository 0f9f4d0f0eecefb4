import * as z from 'zod';

export const restore = z.strictObject({
  workspace: z
    .boolean()
    .default(true)
    .describe(
      'Bring back windows, tabs, splits and directories. Turning this off removes all that was saved.',
    ),
  history: z
    .boolean()
    .default(true)
    .describe("Bring back each pane's text too. Turning this off removes the saved text."),
});
