export const HUES = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'] as const;

/** The keys of the sixteen ANSI colours, in palette order. */
export const ANSI_NAMES = [...HUES, ...HUES.map((hue) => `bright_${hue}` as const)];
