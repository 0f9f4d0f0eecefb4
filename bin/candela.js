#!/usr/bin/env node
// eslint-disable-next-line @typescript-eslint/no-require-imports -- Node's loader of ES modules is slow to start.
require('../dist/entry.cjs');
