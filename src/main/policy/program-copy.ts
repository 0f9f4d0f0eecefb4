// What becomes of text that a program wants on the clipboard.

/** Long enough for a yank to cross a slow link after the user has moved on. */
export const JUST_USED_MS = 5000;
const PREVIEW_CHARACTERS = 120;
const TITLE_CHARACTERS = 40;

export interface CopyFacts {
  /** `security.confirm_clipboard_write`. */
  confirms: boolean;
  /** It has the keyboard. */
  isFocused: boolean;
  /** Since it had the keyboard, or took input from an attached viewer. Infinite if it never has. */
  msSinceUsed: number;
}

export function decideCopy({
  confirms,
  isFocused,
  msSinceUsed,
}: CopyFacts): 'copy' | 'copy-and-tell' | 'hold' {
  if (!confirms) return 'copy';
  return isFocused || msSinceUsed <= JUST_USED_MS ? 'copy-and-tell' : 'hold';
}

/** On one line, with nothing in it that hides or reorders the rest. */
function excerpt(text: string, length: number): string {
  const shown = Array.from(text.slice(0, 2 * length))
    .slice(0, length)
    .join('');
  const visible = shown
    .replace(/\r?\n|\r/g, '↵')
    .replace(/\s/g, ' ')
    .replace(/\p{C}/gu, '�');
  return shown.length < text.length ? `${visible}…` : visible;
}

export function heldCopyMessage(title: string, text: string): string {
  const who = `A program in “${excerpt(title, TITLE_CHARACTERS)}”`;
  if (text === '') return `${who} wants to clear the clipboard.`;
  const size = `${text.length.toLocaleString('en')} character${text.length === 1 ? '' : 's'}`;
  return `${who} wants to copy ${size}:\n${excerpt(text, PREVIEW_CHARACTERS)}`;
}
