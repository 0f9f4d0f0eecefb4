// Requests in tmux's words.
import { formatLayout } from '../layout.js';
import { MARK_OPTION } from '../state.js';
import { idIn, paneTarget, quoted, quotedLiteral, windowTarget } from '../words.js';
import type { Arrange, Beside, Landing, Make, Move, NextTo, Request } from './types.js';

const IDS = `'#{window_id} #{pane_id}'`;

function flagsFor(where: Beside | NextTo): string {
  if ('pane' in where)
    return `${where.axis === 'row' ? '-h' : '-v'}${where.isBefore ? 'b' : ''} -t ${paneTarget(where.pane)}`;
  return where.window === undefined ? '' : `${where.isBefore ? '-b' : '-a'} -t ${windowTarget(where.window)}`;
}

const makingRoom = (where: Beside | NextTo): string[] =>
  'pane' in where && where.retile ? [`select-layout -t ${paneTarget(where.pane)} tiled`] : [];

function make({ where, follows, mark }: Make, start: string): string[] {
  const here = follows === undefined ? [] : [paneTarget(follows)];
  return [
    ...makingRoom(where),
    ...here.flatMap((target) => [`select-window -t ${target}`, `select-pane -t ${target}`]),
    `${'pane' in where ? 'split-window' : 'new-window'} ${flagsFor(where)} ${start}`,
    // The new pane is the current one for the rest of the line.
    `set-option -p ${MARK_OPTION} ${quoted(mark)}`,
    `display-message -p ${IDS}`,
  ];
}

function move({ source, where }: Move): string[] {
  const words = `-d -s ${paneTarget(source)} ${flagsFor(where)}`;
  return [
    ...makingRoom(where),
    `${'pane' in where ? 'join-pane' : 'break-pane'} ${words}`,
    `display-message -p -t ${paneTarget(source)} ${IDS}`,
  ];
}

function arrange({ window, rename, swaps, layout, resizes, focus }: Arrange): string[] {
  const target = windowTarget(window);
  const commands: string[] = [];
  if (rename?.name !== undefined)
    commands.push(`rename-window -t ${target} -- ${quotedLiteral(rename.name)}`);
  else if (rename) commands.push(`set-option -w -t ${target} automatic-rename on`);
  for (const [a, b] of swaps) commands.push(`swap-pane -d -s ${paneTarget(a)} -t ${paneTarget(b)}`);
  if (layout) commands.push(`select-layout -t ${target} '${formatLayout(layout)}'`);
  for (const { pane, cols, rows } of resizes)
    commands.push(`resize-pane -t ${paneTarget(pane)} -x ${cols} -y ${rows}`);
  if (focus) commands.push(`select-pane -Z -t ${paneTarget(focus.pane)}`);
  if (focus?.togglesZoom) commands.push(`resize-pane -Z -t ${paneTarget(focus.pane)}`);
  return commands;
}

/**
 * Lines of commands. An error skips the rest of its line, and no other. `start` ends the command that makes a pane, with
 * its directory and program.
 */
export function commandsFor(request: Request, start = ''): string[][] {
  switch (request.type) {
    case 'make':
      return [make(request, start)];
    case 'move':
      return [move(request)];
    case 'arrange':
      return [arrange(request)];
    case 'kill':
      return request.panes.map((pane) => [`kill-pane -t ${paneTarget(pane)}`]);
    case 'withhold':
      return [[`break-pane -d -s ${paneTarget(request.pane)} ${flagsFor({ window: request.window })}`]];
    case 'resize':
      return request.sizes.map(([window, { cols, rows }]) => [
        `refresh-client -C '${window === undefined ? '' : `@${window}:`}${cols}x${rows}'`,
      ]);
    case 'reorder':
      return [request.swaps.map(([a, b]) => `swap-window -d -s ${windowTarget(a)} -t ${windowTarget(b)}`)];
    case 'select':
      return [[`select-window -t ${windowTarget(request.window)}`]];
  }
}

/** Reads what the last command of a request printed. */
export function landingIn({ type }: Request, printed: string): Landing | undefined {
  if (type !== 'make' && type !== 'move') return undefined;
  const [window, pane] = printed.split(' ');
  return { window: idIn(window, '@'), pane: idIn(pane, '%') };
}
