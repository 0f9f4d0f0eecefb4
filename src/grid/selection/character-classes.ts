/** Outside ASCII: punctuation, symbols, box drawing, and the icons of private use. */
const WIDE_PUNCTUATION = /^(?![\0-\x7f])[\p{P}\p{S}\p{Co}]/u;

/** Hiragana, katakana, Han and Hangul. No space parts them from each other, or from a Latin name. */
const CJK_SCRIPTS = [
  /^[\u3040-\u309f]/,
  /^[\u30a0-\u30ff\uff66-\uff9f]/,
  /^[\u3005\u3400-\u9fff\uf900-\ufaff\u{20000}-\u{3ffff}]/u,
  /^[\u1100-\u11ff\uac00-\ud7a3]/,
];

export const isWidePunctuation = (character: string): boolean => WIDE_PUNCTUATION.test(character);

/** A number for each of the CJK scripts, and 0 for any other character. */
export const cjkScriptOf = (character: string): number =>
  CJK_SCRIPTS.findIndex((script) => script.test(character)) + 1;
