import * as z from 'zod';
import type { App } from '../../app.js';
import type { WindowSearches } from './window-searches.js';
import { patternQuery } from './query.js';

const address = z.object({ line: z.int(), isAlternate: z.boolean() });

/** Lets a page search every pane, and go to what it finds. */
export function findEverywhere(app: App): void {
  let loading: Promise<WindowSearches> | undefined;
  const searches = (): Promise<WindowSearches> =>
    (loading ??= import('./window-searches.js').then(({ WindowSearches }) => new WindowSearches(app)));

  app.messages.handle('searchEverywhere', z.tuple([z.int(), patternQuery.optional()]), async (...args) =>
    (await searches()).start(...args),
  );
  app.messages.handle('goToMatch', z.tuple([z.int(), patternQuery, address]), async (_window, ...args) =>
    (await searches()).goTo(...args),
  );
}
