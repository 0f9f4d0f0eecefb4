import { spawnSync } from 'node:child_process';

/** Installs the programs that the tests run. If it cannot, the script's one line says why: vitest would add a stack trace. */
export default function installPackages() {
  if (process.platform !== 'linux') return;
  const { status, error } = spawnSync('scripts/install-test-packages', { stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(1);
}
