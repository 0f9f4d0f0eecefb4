// Where the `candela` command starts. Someone waits for each launch and each `ctl`, so those two are bundled with this
// as CommonJS, which Node runs without starting its loader of ES modules.
import { LAUNCH } from './command-table.js';
import { commandIn, dispatch } from './dispatch.js';

const argv = process.argv.slice(2);
const { command } = commandIn(argv);
void (command === LAUNCH || command.name === 'ctl' ? dispatch(argv) : import('./main.js'));
