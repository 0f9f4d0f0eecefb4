// The whole command line, in which each command is a chunk of its own.
import { dispatch } from './dispatch.js';

await dispatch(process.argv.slice(2));
