import { extname, join } from 'node:path';
import { app, protocol, type ProtocolResponse, session, type WebContents } from 'electron';
import { addSwitches } from '../switches.js';

const SCHEME = 'candela';
const ORIGIN = `${SCHEME}://app`;
export const PAGE_URL = `${ORIGIN}/dist/renderer/index.html`;
export const TRIAL_URL = `${ORIGIN}/dist/renderer/trial.html`;

/** The only parts of the package that a page can read. */
const SERVED = /^\/(dist\/renderer|assets)(\/\w[\w.-]*)+$/;

/** Chromium runs and applies only what is declared as such. */
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "connect-src 'self'",
  "font-src 'self'",
  "img-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const NET_ERROR_FAILED = -2;

/** Must run before Electron is ready. */
export function declarePageScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
  addSwitches([
    // Windows share one renderer process, in which a further one opens sooner and takes less memory.
    ['process-per-site'],
    // Nothing uses the network, so its service needs no process.
    ['enable-features', 'NetworkServiceInProcess2'],
  ]);
}

function fileAt(url: string): ProtocolResponse {
  const { pathname } = new URL(url);
  if (!SERVED.test(pathname)) return { error: NET_ERROR_FAILED };
  const type = TYPES[extname(pathname)] ?? 'application/octet-stream';
  return {
    path: join(app.getAppPath(), pathname),
    headers: { 'content-type': type, 'content-security-policy': POLICY },
  };
}

/** Serves the page, and denies it the network and every permission but the list of fonts. */
export function servePage(): void {
  // Its successor, `protocol.handle`, loads Node's fetch library and passes each byte through this thread.
  protocol.registerFileProtocol(SCHEME, ({ url }, answer) => answer(fileAt(url)));
  const { defaultSession } = session;
  const allowed = (permission: string): boolean => permission === 'local-fonts';
  defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  defaultSession.enableNetworkEmulation({ offline: true });
  // It would download dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
}

export function confineToPage(contents: WebContents): void {
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}
