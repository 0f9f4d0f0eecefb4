import type * as z from 'zod';
import type { Envelope } from '../../protocol/channel.js';
import type { PaneCalls } from '../../protocol/pane.js';
import type { MainCalls } from '../../protocol/window.js';
import { isInteger, isOptionalString } from '../input/schemas.js';
import type { AppWindow } from './app-window.js';

type PaneCallSchemas = { [Name in keyof PaneCalls]?: z.ZodType<Parameters<PaneCalls[Name]>> };

/** Compiling a parser would hold up the first frame and the first key, and saves little on messages this small. */
export const INTERPRETED = { jitless: true };

/** A page's message, with only the fields that it may have. Every key passes here, so it goes without zod. */
export function envelopeIn(message: unknown): Envelope | undefined {
  const { name, args, id, reply, value, error } = Object(message) as Record<string, unknown>;
  if (typeof name === 'string' && Array.isArray(args) && (id === undefined || isInteger(id)))
    return { name, args, id };
  if (isInteger(reply) && isOptionalString(error)) return { reply, value, error };
  return undefined;
}

/** A function serves where zod would be too slow. It gives the arguments, or nothing to refuse them. */
type Schema<Args> = z.ZodType<Args> | ((args: unknown[]) => Args | undefined);

function check(name: string, schema: Schema<unknown> | undefined, args: unknown[]): never[] {
  const checked = typeof schema === 'function' ? schema(args) : schema?.safeParse(args, INTERPRETED).data;
  if (!checked) throw new Error(`The window sent a "${name}" message that is not allowed.`);
  return checked as never[];
}

/** What a page may ask for. Pages are not trusted: a message with no schema here is refused. */
export class WindowMessages {
  private readonly handlers = new Map<string, (window: AppWindow, args: unknown[]) => unknown>();
  private readonly paneCalls = new Map<string, z.ZodType>();

  handle<Name extends keyof MainCalls>(
    name: Name,
    schema: Schema<Parameters<MainCalls[Name]>>,
    handler: (
      window: AppWindow,
      ...args: Parameters<MainCalls[Name]>
    ) => ReturnType<MainCalls[Name]> | Promise<ReturnType<MainCalls[Name]>>,
  ): void {
    this.handlers.set(name, (window, args) =>
      handler(window, ...(check(name, schema, args) as Parameters<MainCalls[Name]>)),
    );
  }

  /** Lets a page make these calls on its own panes. */
  allowPaneCalls(schemas: PaneCallSchemas): void {
    for (const [name, schema] of Object.entries(schemas)) this.paneCalls.set(name, schema);
  }

  receive(window: AppWindow, name: string, args: unknown[]): unknown {
    const handler = this.handlers.get(name);
    return handler ? handler(window, args) : check(name, undefined, args);
  }

  checkPaneCall(
    name: string,
    args: unknown[],
  ): { call: keyof PaneCalls; args: Parameters<PaneCalls[keyof PaneCalls]> } {
    const checked = check(name, this.paneCalls.get(name), args) as Parameters<PaneCalls[keyof PaneCalls]>;
    return { call: name as keyof PaneCalls, args: checked };
  }
}
