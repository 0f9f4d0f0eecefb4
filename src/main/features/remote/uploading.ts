import { basename } from 'node:path';
import { withoutControls } from '../../../input/paste.js';
import { launchEnvironment } from '../../../platform/launch-environment.js';
import { hostOf } from '../../../protocol/place.js';
import { hostName, type RemoteHost } from '../../../protocol/remote.js';
import { quoteWord } from '../../../platform/shell-quote.js';
import { isCarrier, isForeignProgram } from '../../../pty/foreign-programs.js';
import { foregroundOn } from '../../../ssh/host-jobs.js';
import { upload } from '../../../ssh/upload.js';
import type { AppPane } from '../../app-pane.js';
import type { App, Target } from '../../app.js';

const LISTED_PATHS = 20;
const PASTE_LOCAL = 'Paste Local Path';

async function uploadAll(app: App, pane: AppPane, to: RemoteHost, paths: string[]): Promise<string[]> {
  const cancel = new AbortController();
  const closed = (which: AppPane): void => void (which === pane && cancel.abort());
  const quitting = (): void => cancel.abort();
  app.on('pane-closed', closed).on('quitting', quitting);
  pane.cancelUpload = () => cancel.abort();
  app.changePane(pane, { uploading: true });
  try {
    const uploaded: string[] = [];
    for (const path of paths) uploaded.push(await upload(to, path, launchEnvironment(), cancel.signal));
    return uploaded;
  } catch (error) {
    throw cancel.signal.aborted ? new Error('The upload was cancelled.') : error;
  } finally {
    app.off('pane-closed', closed).off('quitting', quitting);
    app.changePane(pane, { uploading: undefined });
    pane.cancelUpload = undefined;
  }
}

/** Only the host can tell that an alias or a script there has gone on to another machine. */
async function showsHost(pane: AppPane, host: RemoteHost): Promise<boolean> {
  const { origin, busyShell } = (await pane.terminal?.call('whereabouts')) ?? {};
  if (origin !== 'host') return false;
  const names = busyShell === undefined ? [] : await foregroundOn(host, busyShell, launchEnvironment());
  return names.some(isCarrier) || !names.some(isForeignProgram);
}

/** Offers to upload files to a pane's host. Gives what to paste: their paths there, `local`, or nothing. */
export async function offerUpload(
  app: App,
  { pane, window }: Target,
  paths: string[],
): Promise<string | { local: true } | undefined> {
  const to = hostOf(pane.spec);
  const detail =
    withoutControls(paths.slice(0, LISTED_PATHS).join('\n')) + (paths.length > LISTED_PATHS ? '\n…' : '');
  if (!to || !(await showsHost(pane, to))) {
    const message = to
      ? `This pane has gone on from ${hostName(to)} to another machine or a container, which an upload would not reach.`
      : 'This pane shows another machine or a container. Candela uploads only to a host that "candela ssh" has reached.';
    const question = { title: 'Cannot Upload There', message, detail, accept: PASTE_LOCAL };
    return (await window.confirm(question)) ? { local: true } : undefined;
  }
  const odd = paths.find((path) => /\p{Cc}/u.test(basename(path)));
  if (odd) throw new Error(`${JSON.stringify(odd)} has a control character in its name.`);
  if (pane.state.uploading) throw new Error('This pane is still uploading.');
  const host = hostName(to);
  const answer = await window.choose({
    title: `Upload to ${host}?`,
    message: 'A copy goes into a private temporary folder there, and its path is pasted.',
    detail,
    accept: 'Upload',
    alternative: PASTE_LOCAL,
  });
  if (answer !== 'accept') return answer && { local: true };
  const uploaded = await uploadAll(app, pane, to, paths);
  if (hostOf(pane.spec) !== to || !(await showsHost(pane, to)))
    throw new Error(`The pane has left ${host}, where the upload is ${uploaded.join(' ')}.`);
  return uploaded.map((path) => `${quoteWord(path)} `).join('');
}
