/** Loaded at first use, so that a pane starts without it. */
export const zlib = (): typeof import('node:zlib') => process.getBuiltinModule('node:zlib');
