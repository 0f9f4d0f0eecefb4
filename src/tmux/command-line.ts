const ASKS_FOR_CONTROL = /(^|[\s/\\'";&|(])tmux(\.exe)?['"]?\s+([^;&|\n]*\s)?['"]?-[2luvN]*C[2luvN]*C/;

/** Where to look for tmux. Neither ssh's command nor an app in the Dock gets the PATH of a login shell. */
export function tmuxPath({ PATH, HOME }: NodeJS.ProcessEnv): string {
  return `${PATH}:/usr/local/bin:/opt/homebrew/bin:/opt/local/bin:${HOME}/.local/bin:${HOME}/bin`;
}

/** Whether a command line starts `tmux -CC`, itself or through something like ssh or a shell. */
export function asksForControlMode(command: readonly string[]): boolean {
  return ASKS_FOR_CONTROL.test(command.join(' '));
}
