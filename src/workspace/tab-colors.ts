/** The colours that a tab can take: the theme's ANSI colours 1 to 6, in order. */
export const TAB_COLORS = ['red', 'green', 'yellow', 'blue', 'magenta', 'cyan'] as const;

export type TabColor = (typeof TAB_COLORS)[number];
