import type { Environment } from './paths.js';

/** As git does, this lets the editor's setting hold arguments. The file's name is never parsed as code. */
const SCRIPT = 'eval "exec ${VISUAL:-${EDITOR:-vi}}" \'"$CANDELA_EDIT_FILE"\'';

/** How to run the user's editor on a file. */
export function externalEditor(
  file: string,
  platform: string,
  env: Environment,
): { command: string[]; env: Record<string, string> } {
  const editor = env.VISUAL || env.EDITOR;
  if (platform === 'win32') {
    const words = editor?.match(/"[^"]*"|\S+/g) ?? ['notepad.exe'];
    return { command: [...words.map((word) => word.replaceAll('"', '')), file], env: {} };
  }
  const variables = { CANDELA_EDIT_FILE: file, CANDELA_EDIT_SCRIPT: SCRIPT };
  // An app started from the desktop lacks the EDITOR and PATH that the shell's start-up files set.
  if (!editor && env.SHELL && /\/(bash|zsh|fish)$/.test(env.SHELL)) {
    const login = platform === 'darwin' ? ['-l'] : [];
    return {
      command: [env.SHELL, ...login, '-i', '-c', 'exec /bin/sh -c "$CANDELA_EDIT_SCRIPT"'],
      env: variables,
    };
  }
  return { command: ['/bin/sh', '-c', SCRIPT], env: variables };
}
