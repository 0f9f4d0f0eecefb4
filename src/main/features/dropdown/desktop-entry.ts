import { access } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

/** Whether a desktop file of this name is where the desktop looks for applications. */
export async function hasDesktopEntry(name: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  const folders = [
    env.XDG_DATA_HOME || join(homedir(), '.local', 'share'),
    ...(env.XDG_DATA_DIRS || '/usr/local/share:/usr/share').split(':'),
  ];
  const looks = await Promise.allSettled(folders.map((each) => access(join(each, 'applications', name))));
  return looks.some(({ status }) => status === 'fulfilled');
}
