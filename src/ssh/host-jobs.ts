import type { RemoteHost } from '../protocol/remote.js';
import { outputOf, sshCommand } from './connection.js';

const ANSWER_MS = 5000;
/** Prints the programs in the foreground of the terminal of process `$1`. */
const FOREGROUND =
  'ps -A -o pid= -o pgid= -o tpgid= -o comm= | ' +
  'awk -v shell="$1" \'$1 == shell { front = $3 } { names[$2] = names[$2] " " $4 } END { print names[front] }\'';

/** The programs that a shell on a host is running. None where the host cannot tell. */
export async function foregroundOn(
  host: RemoteHost,
  shell: number,
  env: NodeJS.ProcessEnv,
): Promise<string[]> {
  const command = await sshCommand(host, ['sh', '-c', FOREGROUND, 'sh', String(shell)], env, { batch: true });
  return (await outputOf(command, env, ANSWER_MS)).match(/\S+/g) ?? [];
}
