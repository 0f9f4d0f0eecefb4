import * as z from 'zod';
import { messageOf } from '../../../protocol/channel.js';
import { SESSION_NAME, type TmuxPlace } from '../../../protocol/tmux.js';
import { hostNamed } from '../../../ssh/arguments.js';
import { asksForControlMode } from '../../../tmux/command-line.js';
import type { PaneId } from '../../../workspace/layout.js';
import type { AppPane } from '../../app-pane.js';
import type { App } from '../../app.js';
import { openPane } from '../../open-pane.js';
import { groupAt, tmuxPlace } from '../../tmux/place.js';
import type { TmuxSessions } from '../../tmux/sessions.js';
import { type TmuxGroup, tmuxOf } from '../../tmux/tmux-pane.js';

function placeNamed(session: string, host: string | undefined): TmuxPlace {
  const place = { host: host === undefined ? undefined : hostNamed(host) };
  if (/^\$\d{1,9}$/.test(session)) return { ...place, session: Number(session.slice(1)) };
  if (!SESSION_NAME.test(session)) throw new Error(`${JSON.stringify(session)} cannot name a tmux session.`);
  return { ...place, name: session };
}

/** Shows tmux's windows as tabs. All that talks to tmux is loaded with the first pane that needs it. */
export function tmux(app: App): void {
  const groups = new Set<TmuxGroup>();
  /** The command lines that ask for control mode. Each is good for one beginning. */
  const invited = new Map<PaneId, string[]>();
  let loading: Promise<TmuxSessions> | undefined;
  let loaded: TmuxSessions | undefined;
  const sessions = (): Promise<TmuxSessions> =>
    (loading ??= import('../../tmux/sessions.js').then(
      ({ TmuxSessions }) => (loaded = new TmuxSessions(app, groups)),
    ));
  const report = (error: unknown): void => app.frontWindow?.toast(messageOf(error));
  function withSessions(step: (sessions: TmuxSessions) => unknown): void {
    const run = async (): Promise<unknown> => step(loaded ?? (await sessions()));
    run().catch(report);
  }
  app.places.set('tmux', tmuxPlace(app, groups, withSessions));

  app.on('spawning', (id, { program = '', args = [] }) => {
    if (asksForControlMode([program, ...args])) invited.set(id, [program, ...args]);
  });
  app.on('pane-closed', ({ id }) => invited.delete(id));
  app.on('pane-opened', (pane) => {
    const source = tmuxOf(pane);
    if (!source) return;
    source.group.panes.add(source);
    // The other panes of its tab join first.
    queueMicrotask(() => withSessions((all) => all.serve(source)));
  });

  async function accept(pane: AppPane): Promise<void> {
    const command = invited.get(pane.id);
    invited.delete(pane.id);
    app.changePane(pane, { tmux: 'gateway' });
    await (await sessions()).accept(pane, command);
  }

  app.on('pane-event', (pane, event) => {
    if (event.type !== 'tmux') return;
    if (event.phase === 'offered') {
      if (invited.has(pane.id)) accept(pane).catch(report);
      else app.changePane(pane, { tmux: 'offered' });
      return;
    }
    if (pane.state.tmux === 'offered' || pane.state.tmux === 'gateway')
      app.changePane(pane, { tmux: undefined });
    if (event.failure) app.target(pane.id)?.window.toast(`tmux: ${event.failure}`);
  });

  app.messages.handle(
    'listTmuxSessions',
    z.tuple([z.union([z.string(), z.undefined()])]),
    async (_window, host) =>
      (await import('../../tmux/commands.js')).listSessions(host === undefined ? undefined : hostNamed(host)),
  );

  app.actions.handleAnywhere({
    attach_tmux(target, { session, host }) {
      if (session !== undefined) {
        const place = placeNamed(session, host);
        const group = groupAt(groups, place);
        if (group) withSessions((all) => all.showAll(group));
        const shown = [...(group?.panes ?? [])].find(({ id }) => app.panes.has(id));
        if (shown) app.reveal(shown.id);
        return (shown ?? openPane(app, { place: { kind: 'tmux', ...place } }, { window: target?.model.id }))
          .id;
      }
      if (!target) throw new Error('No window is open.');
      const { pane, window } = target;
      if (pane.state.tmux !== 'offered' || host !== undefined)
        return window.send('perform', { action: 'attach_tmux', args: { host } }, pane.id);
      if (pane.state.readOnly) throw new Error('This pane is read-only.');
      return accept(pane);
    },
  });
  app.actions.applyWhen({ detach_tmux: ({ pane }) => Boolean(tmuxOf(pane) ?? pane.state.tmux) });
  app.actions.handle({
    async detach_tmux({ pane }) {
      if (pane.state.tmux !== 'offered') return (await sessions()).detach(pane);
      pane.terminal?.send('declineTmux');
    },
  });
}
