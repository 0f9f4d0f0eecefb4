import { launchEnvironment } from '../../platform/launch-environment.js';
import { isOnThisMachine, isSameSession } from '../../protocol/place.js';
import type { TmuxPlace } from '../../protocol/tmux.js';
import { prepareLaunch } from '../../pty/launch/launch.js';
import { tmuxPath } from '../../tmux/command-line.js';
import type { App } from '../app.js';
import type { PlaceKind } from '../places/kind.js';
import { openSource, programsIn, spawnOptions } from '../places/local.js';
import type { TmuxSessions } from './sessions.js';
import { placeOfGroup, type TmuxGroup, TmuxPane, tmuxOf } from './tmux-pane.js';

export function groupAt(groups: ReadonlySet<TmuxGroup>, place: TmuxPlace): TmuxGroup | undefined {
  return [...groups].find((group) => isSameSession(place, placeOfGroup(group)));
}

/** `withSessions` runs a step once the code that talks to tmux has loaded, and at once from then on. */
export function tmuxPlace(
  app: App,
  groups: Set<TmuxGroup>,
  withSessions: (step: (sessions: TmuxSessions) => unknown) => void,
): PlaceKind {
  return {
    open(opening) {
      const { id, spec, request, size } = opening;
      if (spec.place.kind !== 'tmux') throw new TypeError('This is not a pane of tmux.');
      const { host, name, socket, server, session, isUnreachable } = spec.place;
      const known = groupAt(groups, spec.place);
      const group = known ?? {
        // A session ends with its last pane, and only one with a name can be made again.
        place: { host, name: name ?? (request.isReopened ? 'candela' : undefined), socket, server, session },
        isReachable: !isUnreachable,
        isLocal: isOnThisMachine(spec.place),
        panes: new Set(),
      };
      if (group.isLocal) {
        // These throw the reason why the program, or tmux, cannot start.
        prepareLaunch(spawnOptions(app, opening));
        if (!known) prepareLaunch({ program: 'tmux', env: { PATH: tmuxPath(launchEnvironment()) }, size });
      }
      const { from } = request;
      const follows =
        from !== undefined &&
        spec.profile === from.spec.profile &&
        [undefined, app.describe(from).cwd].includes(request.cwd);
      const source = new TmuxPane(id, group, { spec, from: from?.id, follows });
      source.takesAny = !known && !source.bound && request.cwd === undefined && !request.isReopened;
      groups.add(group);
      return { ...openSource(app, opening, source), cwd: group.isLocal ? request.cwd : undefined };
    },
    describe(pane) {
      const source = tmuxOf(pane);
      if (!source) return pane.spec;
      // One that tmux no longer has is out of its group.
      const place = { ...placeOfGroup(source.group), ...(source.group.panes.has(source) && source.bound) };
      return { ...pane.spec, place, cwd: source.group.isLocal ? pane.state.cwd : pane.spec.cwd };
    },
    // Until tmux has made the pane, nothing runs in it.
    programs: async (pane) => (tmuxOf(pane)?.bound ? programsIn(pane) : []),
    reconnection(pane) {
      const source = tmuxOf(pane);
      if (!source || pane.state.tmuxProblem === undefined) return undefined;
      return () => withSessions((sessions) => sessions.reconnect(source));
    },
    release(pane, fate) {
      const source = tmuxOf(pane);
      if (!source?.group.panes.delete(source)) return;
      if (source.group.panes.size === 0) groups.delete(source.group);
      withSessions((sessions) => sessions.release(source, fate));
    },
  };
}
