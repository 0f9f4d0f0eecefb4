/** Control characters but tab and line ends. Without ESC and the C1 set, text cannot close the bracket. */
const CONTROLS = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;

export function withoutControls(text: string): string {
  return text.replace(CONTROLS, '');
}

/** Line ends become carriage returns, as the Enter key would send them. */
export function encodePaste(text: string, bracketed: boolean): string {
  const clean = withoutControls(text).replace(/\r?\n/g, '\r');
  return bracketed && clean ? `\x1b[200~${clean}\x1b[201~` : clean;
}

/** How many times pasting this without brackets would press Enter. */
export function countLineEnds(text: string): number {
  let count = 0;
  for (const lineEnd = /\r\n?|\n/g; lineEnd.test(text);) count++;
  return count;
}
