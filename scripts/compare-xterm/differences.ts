/** Where Candela means to differ from xterm 379. Each pattern matches the shrunk cases that show it. */
export const KNOWN_DIFFERENCES: readonly { pattern: RegExp; reason: string }[] = [
  {
    pattern: /\$z/,
    reason: "DECERA clears attributes, as DEC's manual says. xterm fills with the current ones.",
  },
  {
    pattern: /[漢字].*\x1bO|\x1b\*.*[^\0-\x7f]/su,
    reason: 'Character sets and single shifts leave UTF-8 text alone. xterm repeats or garbles it.',
  },
  {
    pattern: /\x1bV.*[JK]|"q.*[JK]|\[\?[\d;]*[JK]/s,
    reason:
      'Erasing never ends protection, and always ends a pending wrap. With protection on, xterm may do otherwise.',
  },
  {
    pattern: /!p.*(\x1b8|u|104[89]l)/s,
    reason: 'DECSTR forgets the whole saved cursor. xterm keeps its pending wrap.',
  },
  {
    pattern: /\[\?6h.*\$/s,
    reason: "In origin mode a rectangle's default corner is the origin. xterm adds the margin twice.",
  },
  {
    pattern: /[漢字].*(\$|'[}~]| [@A]|\x1b[69]|\[\?69h|\x1bV|"q)|(\[\?69h|\x1bV|"q).*[漢字]/su,
    reason:
      'Rectangles, margins and protection blank a wide character that they cut. xterm leaves half of it.',
  },
  {
    pattern: /\[4h.*\[\?69h|\[\?69h.*\[4h/s,
    reason: 'Insert mode starts at the left margin. xterm decides once for each run of text that it reads.',
  },
  {
    pattern: /\[\?6h.*(\x1b8|u|104[89]l)/s,
    reason: 'In origin mode a restored cursor stays below the top margin. xterm can leave it above.',
  },
  {
    pattern: /\[\?41h.*I/s,
    reason: 'With mode 41, CHT wraps once and then counts every stop. xterm can lose count.',
  },
];
