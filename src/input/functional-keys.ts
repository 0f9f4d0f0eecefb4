/** How a key that is not a character is known to each protocol. */
export interface FunctionalKey {
  /** Its number in the kitty protocol's `CSI number u`. */
  unicode?: number;
  /** Its number in `CSI number ~`. */
  tilde?: number;
  /** Its final byte in `CSI 1 ; modifiers final` and `SS3 final`. */
  final?: string;
  /** For a keypad key, the main key that does the same. */
  twin?: string;
  /** Its final byte after SS3 under DECKPAM. */
  application?: string;
}

/** xterm's numbers for F5 to F20. F21 and up count on from 42. */
const FUNCTION_TILDES = [15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];

function functionKey(n: number): FunctionalKey {
  if (n <= 4) return { final: 'PQRS'[n - 1] };
  return { tilde: FUNCTION_TILDES[n - 5] ?? n + 21, unicode: n >= 13 ? 57363 + n : undefined };
}

/** Keys that the kitty protocol numbers one after another. */
function numbered(first: number, names: string): [string, FunctionalKey][] {
  return names.split(/\s+/).map((name, index) => [name, { unicode: first + index }]);
}

export const FUNCTIONAL_KEYS: ReadonlyMap<string, FunctionalKey> = new Map<string, FunctionalKey>([
  ['escape', { unicode: 27 }],
  ['enter', { unicode: 13 }],
  ['tab', { unicode: 9 }],
  ['backspace', { unicode: 127 }],
  ['insert', { tilde: 2 }],
  ['delete', { tilde: 3 }],
  ['page_up', { tilde: 5 }],
  ['page_down', { tilde: 6 }],
  ['up', { final: 'A' }],
  ['down', { final: 'B' }],
  ['right', { final: 'C' }],
  ['left', { final: 'D' }],
  ['end', { final: 'F' }],
  ['home', { final: 'H' }],
  ['menu', { unicode: 57363, tilde: 29 }],
  ...Array.from({ length: 35 }, (_, i): [string, FunctionalKey] => [`f${i + 1}`, functionKey(i + 1)]),
  ...Array.from({ length: 10 }, (_, digit): [string, FunctionalKey] => [
    `kp_${digit}`,
    { unicode: 57399 + digit, twin: `${digit}` },
  ]),
  ['kp_decimal', { unicode: 57409, twin: '.' }],
  ['kp_divide', { unicode: 57410, twin: '/', application: 'o' }],
  ['kp_multiply', { unicode: 57411, twin: '*', application: 'j' }],
  ['kp_subtract', { unicode: 57412, twin: '-', application: 'm' }],
  ['kp_add', { unicode: 57413, twin: '+', application: 'k' }],
  ['kp_enter', { unicode: 57414, twin: 'enter', application: 'M' }],
  ['kp_equal', { unicode: 57415, twin: '=', application: 'X' }],
  ['kp_separator', { unicode: 57416, twin: ',', application: 'l' }],
  ...['left', 'right', 'up', 'down', 'page_up', 'page_down', 'home', 'end', 'insert', 'delete'].map(
    (twin, index): [string, FunctionalKey] => [`kp_${twin}`, { unicode: 57417 + index, twin }],
  ),
  ['kp_begin', { final: 'E' }],
  ...numbered(57358, 'caps_lock scroll_lock num_lock print_screen pause'),
  ...numbered(
    57428,
    `media_play media_pause media_play_pause media_reverse media_stop media_fast_forward media_rewind
     media_track_next media_track_previous media_record volume_down volume_up volume_mute
     left_shift left_control left_alt left_super left_hyper left_meta
     right_shift right_control right_alt right_super right_hyper right_meta alt_graph`,
  ),
]);
