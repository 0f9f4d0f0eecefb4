import type { ArgumentSpec } from '../action.js';

/** What every action that starts a pane takes. */
export const SPAWN_ARGUMENTS = [
  { name: 'profile', type: 'string', optional: true, description: 'A profile from the config file.' },
  { name: 'cwd', type: 'string', optional: true, description: 'The directory to start in.' },
] as const satisfies readonly ArgumentSpec[];
