import { execFileSync } from 'node:child_process';

/** Pane workers, the command line and the window all run from dist. */
export default function buildDist() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}
