import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom, WORKLOADS } from '../workloads.js';
import type { Display } from './display.js';

export function logFile(display: Display, lines: number, ending: string): string {
  const file = join(display.folder, 'lines.vt');
  const random = seededRandom(1);
  writeFileSync(file, Array.from({ length: lines }, () => WORKLOADS.ascii(random)).join('') + ending);
  return file;
}
