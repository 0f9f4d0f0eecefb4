import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol, session, type WebContents } from 'electron';

const SCHEME = 'candela';
const ORIGIN = `${SCHEME}://app`;
export const PAGE_URL = `${ORIGIN}/dist/renderer/index.html`;

/** The only parts of the package that a page can read. */
const SERVED = /^\/(dist\/renderer|assets)(\/\w[\w.-]*)+$/;

const CONTENT_TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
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

/** Must run before Electron is ready. */
export function declarePageScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

async function respond(request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  const body = SERVED.test(pathname) && (await readFile(join(app.getAppPath(), pathname)).catch(() => false));
  if (typeof body === 'boolean') return new Response(null, { status: 404 });
  const type = CONTENT_TYPES[extname(pathname)] ?? 'application/octet-stream';
  return new Response(body, { headers: { 'content-type': type, 'content-security-policy': POLICY } });
}

/** Serves the page, and denies it the network and every permission but the list of fonts. */
export function servePage(): void {
  protocol.handle(SCHEME, respond);
  const { defaultSession } = session;
  const allowed = (permission: string): boolean => permission === 'local-fonts';
  defaultSession.setPermissionCheckHandler((_contents, permission) => allowed(permission));
  defaultSession.setPermissionRequestHandler((_contents, permission, answer) => answer(allowed(permission)));
  defaultSession.webRequest.onBeforeRequest(
    { urls: ['*://*/*', 'ws://*/*', 'wss://*/*', 'file:///*'] },
    (_request, answer) => answer({ cancel: true }),
  );
  // It would download dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
}

export function confineToPage(contents: WebContents): void {
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}
