// Runs inside a terminal and times it. The clock stops on the reply to a status query, so queuing does not count.
//
// usage: inside.js RESULT_FILE WORKLOAD_FILE...
import { execFileSync } from 'node:child_process';
import { readFileSync, readSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';

const [resultFile, ...workloadFiles] = process.argv.slice(2);
const ROUNDS = 3;
const QUERIES = 300;
const input = Buffer.alloc(256);

function roundTrip(payload = '') {
  const start = performance.now();
  for (let at = 0; at < payload.length;)
    at += writeSync(1, payload, at, Math.min(65_536, payload.length - at));
  writeSync(1, '\x1b[5n');
  for (let reply = ''; !reply.endsWith('\x1b[0n');) reply += input.toString('latin1', 0, readSync(0, input));
  return performance.now() - start;
}

execFileSync('stty', ['raw', '-echo'], { stdio: 'inherit' });
roundTrip();
// The terminal finishes starting.
await delay(3000);
const queries = Array.from({ length: QUERIES }, () => roundTrip());
const workloads = workloadFiles.map((file) => {
  const payload = readFileSync(file);
  return Array.from({ length: ROUNDS }, () => payload.length / roundTrip(payload) / 1000);
});
writeFileSync(`${resultFile}.part`, JSON.stringify({ queries, workloads }));
renameSync(`${resultFile}.part`, resultFile);
