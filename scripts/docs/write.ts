import { writeFileSync } from 'node:fs';
import { PAGES } from './pages.js';

for (const [file, generate] of Object.entries(PAGES)) writeFileSync(file, generate());
