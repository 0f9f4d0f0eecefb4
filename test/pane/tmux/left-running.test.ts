import { expect, test } from 'vitest';
import { attach, shown, start, tmux, view } from './support.js';

test('a pane that printed while it had no terminal is loaded whole into the next', async () => {
  await start('echo before; read x; echo meanwhile; cat');
  const link = await attach();
  const first = view(link);
  await first.waitFor('before');
  await first.pane.close();
  await tmux.run('send-keys', 'Enter');
  await shown('meanwhile');
  await link.call('state');
  expect((await view(link).waitFor('meanwhile')).text).toContain('before');
});
