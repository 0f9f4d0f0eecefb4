const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'ws:': 80, 'wss:': 443 };

/** A port of whichever machine printed it. */
export interface Loopback {
  /** As that machine would connect to it. */
  address: string;
  port: number | undefined;
}

/** Undefined for a link that means the same on every machine. */
export function loopbackIn(target: string): Loopback | undefined {
  const url = URL.parse(target);
  // Only for the web's schemes is `127.1` written out.
  const name = url && url.protocol !== 'file:' && URL.parse(`http://${url.hostname}`)?.hostname;
  if (!name) return undefined;
  const port = Number(url.port) || DEFAULT_PORTS[url.protocol];
  if (/(^|\.)localhost(\.localdomain)?\.?$|^\[::\]$/.test(name)) return { address: 'localhost', port };
  if (name === '0.0.0.0') return { address: '127.0.0.1', port };
  return /^127(\.\d+){3}$|^\[::(1|ffff:7f\w\w:\w+)\]$/.test(name) ? { address: name, port } : undefined;
}

/** The same link by way of a port of this machine. A name stays, since a server may tell its sites by it. */
export function throughPort(target: string, port: number): string {
  const url = new URL(target);
  if (!/(^|\.)localhost\.?$/i.test(url.hostname)) url.hostname = '127.0.0.1';
  url.port = String(port);
  return url.href;
}
