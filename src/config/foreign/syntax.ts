// Each syntax, read with the places of its settings. Each throws the reason when the text is not valid.
import { readFileSync } from 'node:fs';
import { parseBuffer } from 'bplist-parser';
import { parse as parsePlist } from 'fast-plist';
import { parse as parseIni } from 'ini';
import * as jsonc from 'jsonc-parser';
import { isNode, LineCounter, parseDocument } from 'yaml';
import { TomlPositions } from '../loading/positions.js';
import { NotTextError, parseToml, readSmallFile } from '../loading/toml-file.js';
import type { Setting, Tree } from './setting.js';

/** Stands for the text of a binary property list. */
export const BINARY_PLIST = 'bplist00';

export function readForeignFile(file: string): string {
  try {
    return readSmallFile(file).replace(/\r\n?/g, '\n');
  } catch (error) {
    if (error instanceof NotTextError && readFileSync(file, 'latin1').startsWith(BINARY_PLIST))
      return BINARY_PLIST;
    throw error;
  }
}

function lineFinder(text: string): (offset: number) => number {
  const counter = new LineCounter();
  counter.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) counter.addNewLine(index + 1);
  return (offset) => counter.linePos(offset).line;
}

/** `pattern` captures a line's key and value. Any other line but a comment is a key with no value. */
export function readLines(file: string, text: string, pattern: RegExp, comment = /^#/): Setting[] {
  return text.split('\n').flatMap((raw, index) => {
    const line = raw.trim();
    if (line === '' || comment.test(line)) return [];
    const [, key = line, value] = pattern.exec(line) ?? [];
    return { key, value, file, line: index + 1 };
  });
}

/** Keys are `section.key`. The parser takes a line at a time, since it keeps neither places nor repeats. */
export function readIni(file: string, text: string, section: string): Setting[] {
  return text.split('\n').flatMap((line, index) => {
    // Only a `#` after a blank starts a comment here.
    const [[key, value] = []] = Object.entries(parseIni(line.trim().replace(/(?<=\S)#|;|\\(?=\\)/g, '\\$&')));
    if (key === undefined) return [];
    if (typeof value !== 'object')
      return { key: `${section}.${key}`, value: String(value), file, line: index + 1 };
    section = key;
    return [];
  });
}

export function readToml(file: string, text: string): Tree {
  const data = parseToml(text);
  const positions = new TomlPositions(text);
  return { file, data, lineOf: (path) => positions.find(path)?.value.loc.start.line };
}

export function readYaml(file: string, text: string): Tree {
  const document = parseDocument(text, { merge: true, uniqueKeys: false, logLevel: 'silent' });
  if (document.errors.length > 0)
    throw new Error(`invalid YAML: ${document.errors[0].message.split(':\n')[0]}`);
  const lineAt = lineFinder(text);
  const lineOf: Tree['lineOf'] = (path) => {
    const node = document.getIn(path, true);
    return isNode(node) && node.range ? lineAt(node.range[0]) : undefined;
  };
  return { file, data: document.toJS(), lineOf };
}

export function readJson(file: string, text: string): Tree {
  const errors: jsonc.ParseError[] = [];
  const root = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  const lineAt = lineFinder(text);
  if (!root || errors.length > 0) {
    const cause = jsonc
      .printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new Error(`invalid JSON at line ${lineAt(errors[0].offset)}: ${cause}`);
  }
  const lineOf: Tree['lineOf'] = (path) => {
    const node = jsonc.findNodeAtLocation(root, path);
    return node && lineAt(node.offset);
  };
  return { file, data: jsonc.getNodeValue(root), lineOf };
}

/** The parser keeps no places, so they are taken from the order of the tags. */
function plistLines(text: string): Tree['lineOf'] {
  const lineAt = lineFinder(text);
  const offsets = new Map<string, number>();
  const path: (string | number)[] = [];
  for (const { 1: key, 2: slash, 3: tag, 4: empty, index } of text.matchAll(
    /<key>([^<]*)<\/key>|<(\/?)(dict|array)(\/?)>/g,
  )) {
    const last = path.length - 1;
    if (key !== undefined) path[last] = key;
    else if (slash) path.pop();
    else if (typeof path[last] === 'number') path[last]++;
    if (!slash && !offsets.has(path.join('\n'))) offsets.set(path.join('\n'), index);
    if (tag && !slash && !empty) path.push(tag === 'array' ? -1 : '');
  }
  return (wanted) => {
    const offset = offsets.get(wanted.join('\n'));
    return offset && lineAt(offset);
  };
}

export function readPlist(file: string, text: string): Tree {
  try {
    if (text === BINARY_PLIST)
      return { file, data: parseBuffer(readFileSync(file))[0], lineOf: () => undefined };
    // The parser refuses these numbers, which only ever stand in settings that we lack.
    const finite = text.replace(/<real>\s*([+-]?(?:inf(?:inity)?|nan))\s*<\/real>/gi, '<string>$1</string>');
    return { file, data: parsePlist(finite) ?? {}, lineOf: plistLines(text) };
  } catch (error) {
    // The rest of the message quotes the file, control characters and all.
    throw new Error(`invalid property list: ${(error as Error).message.split(' ~~~')[0]}`, { cause: error });
  }
}
