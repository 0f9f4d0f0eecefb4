import * as z from 'zod';

const names = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]);

/** As `Condition` in `workspace/binding.ts`. */
export const condition = z.strictObject({
  alternate_screen: z.boolean().optional(),
  mouse_tracking: z.boolean().optional(),
  application_cursor: z.boolean().optional(),
  application_keypad: z.boolean().optional(),
  kitty_keyboard: z.boolean().optional(),
  selection: z.boolean().optional(),
  program: names.optional(),
  variable: names.optional(),
  pane: z.enum(['left', 'right', 'up', 'down']).optional(),
});

// The keymap checks what is in these, and can say which part is wrong.
const table = z.record(z.string(), z.unknown());
const guards = { when: table.optional(), unless: table.optional() };

const step = z.union([
  z.string().min(1),
  z.strictObject({ send: z.string(), ...guards }),
  z.looseObject({ action: z.string(), ...guards }),
]);

const binding = z.union([step, z.literal(false), z.array(step).min(1).max(32)], {
  error:
    'an action\'s name, { action = "name", ... }, { send = "text" }, a list of up to 32 of those, or false',
});

export const bindings = z.record(z.string(), binding);

export type StepValue = z.output<typeof step>;
export type BindingValue = z.output<typeof binding>;
