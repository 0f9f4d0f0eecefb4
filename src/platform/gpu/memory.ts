import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { writeAtomicallySync } from '../atomic-file.js';
import type { Driver } from './devices.js';
import type { Display, Route } from './routes.js';

const MAX_RECORDS = 16;

const outcome = z.object({ hasDrawn: z.boolean(), failures: z.int(), reason: z.string() });
const record = z.object({
  driver: z.string(),
  display: z.string(),
  identity: z.string(),
  routes: z.record(z.string(), outcome),
});
const stored = z.object({ version: z.literal(1), records: z.array(record) });

export type Outcome = z.infer<typeof outcome>;
export type DriverRecord = z.infer<typeof record>;

/** Everything that decides whether a route works. */
export interface Setup {
  driver: Driver;
  display: Display;
  /** Electron's version, the `renderer` setting and the user's switches. */
  software: string[];
}

export const gpuMemoryFile = (stateDirectory: string): string => join(stateDirectory, 'gpu.json');

/** A route that has drawn is forgiven one failure, which sleep or a passing lack of memory can cause. */
export function isRuledOut(found: Outcome | undefined): boolean {
  return found !== undefined && found.failures > Number(found.hasDrawn);
}

/** The newest last. All of it can be found out again, so a file that is of no use counts as empty. */
export function readRecords(file: string): DriverRecord[] {
  try {
    return stored.parse(JSON.parse(new TextDecoder().decode(readFileSync(file)))).records;
  } catch {
    return [];
  }
}

/** What each route has come to with one set-up, across launches. */
export class GpuMemory {
  private readonly record: DriverRecord;

  constructor(
    private readonly file: string,
    { driver, display, software }: Setup,
  ) {
    const identity = [driver.name, driver.version, display, ...software].join(' ');
    const known = readRecords(file).find((each) => each.identity === identity);
    this.record = known ?? { driver: driver.name, display, identity, routes: {} };
  }

  outcomeOf(route: Route): Outcome | undefined {
    return this.record.routes[route];
  }

  /** Throws if the file cannot be written. */
  remember(route: Route, { works, reason }: { works: boolean; reason: string }): void {
    const { hasDrawn = false, failures = 0 } = this.outcomeOf(route) ?? {};
    if (works && hasDrawn) return;
    this.record.routes[route] = { hasDrawn: hasDrawn || works, failures: failures + Number(!works), reason };
    const others = readRecords(this.file).filter(({ identity }) => identity !== this.record.identity);
    const records = [...others, this.record].slice(-MAX_RECORDS);
    writeAtomicallySync(this.file, `${JSON.stringify({ version: 1, records }, null, 2)}\n`, { flush: false });
  }
}
