/** The user counts as typing for this long after a key. Other panes give way meanwhile, in the page and in their workers. */
export const TYPING_MS = 500;
