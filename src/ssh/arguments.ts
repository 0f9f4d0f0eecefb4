import { resolve } from 'node:path';
import type { RemoteHost } from '../protocol/remote.js';

const TAKES_VALUE = 'BDEFIJLOPQRSWbceilmopw';
const FLAGS = '1246ACGKMNTVXYafgknqstvxy';
/** These say how to reach the host. The others belong to one session: its forwards, its terminal, its logging. */
const REACHING = '46ACKXYakqxBFIJPSbcilmop';
const FILES = 'FSi';
/** With one of these there is no shell on a terminal. */
const NO_SHELL = 'GNOQTVWfns';
const SESSION_SETTING =
  /^\s*((Local|Remote|Dynamic)Forward|(Remote|Local)Command|RequestTTY|SessionType|StdinNull|ForkAfter\w+|Tunnel\w*)\b/i;

export interface SshArguments {
  host: RemoteHost;
  /** Every option as it was given, each flag and value a word of its own. */
  options: string[];
  /** Whether they ask for a login shell and nothing else. */
  wantsShell: boolean;
  hasForwards: boolean;
}

type Option = [letter: string, value?: string];

const wordsOf = (options: Option[]): string[] =>
  options.flatMap(([letter, value]) => (value === undefined ? [`-${letter}`] : [`-${letter}`, value]));

/** A later connection may start from another directory. */
function anchored([letter, value]: Option): Option {
  const isRelative = FILES.includes(letter) && value && !/^([~%$]|none$)/.test(value);
  return [letter, isRelative ? resolve(value) : value];
}

/** Reads a command line as ssh does. Undefined when it has no host or a mistake, which ssh explains best. */
export function readSshArguments(args: readonly string[]): SshArguments | undefined {
  const rest = [...args];
  const options: Option[] = [];
  let destination: string | undefined;
  let optionsEnded = false;
  // Options may also follow the host, up to the first word of a command.
  for (let word; (word = rest.at(0)) !== undefined;) {
    const isOption = !optionsEnded && /^-./.test(word);
    if (!isOption && destination !== undefined) break;
    rest.shift();
    if (!isOption) destination = word;
    else if (word === '--') optionsEnded = true;
    else {
      for (let at = 1; at < word.length; at++) {
        if (FLAGS.includes(word[at])) {
          options.push([word[at]]);
          continue;
        }
        const value = word.slice(at + 1) || rest.shift();
        if (!TAKES_VALUE.includes(word[at]) || value === undefined) return undefined;
        options.push([word[at], value]);
        break;
      }
    }
  }
  if (!destination || !isDestination(destination)) return undefined;
  const reaching = options.filter(
    ([letter, value = '']) => REACHING.includes(letter) && !(letter === 'o' && SESSION_SETTING.test(value)),
  );
  return {
    host: { destination, options: wordsOf(reaching.map(anchored)) },
    options: wordsOf(options),
    hasForwards: options.some(
      ([letter, value = '']) =>
        'DLRw'.includes(letter) || (letter === 'o' && /^\s*(\w+Forward|Tunnel)\b/i.test(value)),
    ),
    wantsShell: rest.length === 0 && !options.some(([letter]) => NO_SHELL.includes(letter)),
  };
}

function isDestination(text: string): boolean {
  return /^[^-\s\p{Cc}][^\s\p{Cc}]*$|^[^-\p{Cc}][^\p{Cc}]*@[^\s\p{Cc}]+$/u.test(text);
}

/**
 * The host that a profile or an action names: `box`, `me@box` or `ssh://me@box:2222`.
 * @throws when ssh could take it for anything else.
 */
export function hostNamed(destination: string): RemoteHost {
  if (!isDestination(destination))
    throw new Error(`${JSON.stringify(destination)} is not the name of a host.`);
  return { destination, options: [] };
}
