import type { RemoteHost } from './remote.js';

/** A tmux session, and how to reach it. */
export interface TmuxPlace {
  /** Absent for this machine. */
  host?: RemoteHost;
  /** As the user gave it. A session of this name is made if there is none. */
  name?: string;
  /** That of a local server, where it is not the usual one. */
  socket?: string;
  /** Tells the server that gave the ids from any later one. */
  server?: string;
  session?: number;
  pane?: number;
  /** It was reached by commands that Candela cannot repeat. */
  isUnreachable?: boolean;
}

/** What a pane has to say about tmux. A pane of tmux's that is connected says nothing. */
export type TmuxStatus =
  /** Its program has begun control mode unasked. */
  | 'offered'
  /** Its program is the client whose windows are tabs. */
  | 'gateway'
  | 'connecting'
  | 'retrying'
  /** It waits for the user to ask for a connection. */
  | 'lost';

export interface TmuxSessionChoice {
  /** tmux's id, such as `$3`. */
  id: string;
  name: string;
  windows: number;
}

export interface TmuxListCalls {
  /** Empty where the host has none, or would not say without a password. */
  listTmuxSessions(host: string | undefined): TmuxSessionChoice[];
}

/** tmux would change `.` and `:` in a name, expand `#`, and read the first characters as an id or an option. */
export const SESSION_NAME = /^(?![-$@%=])[^.:#;\\\p{Cc}]+$/u;
