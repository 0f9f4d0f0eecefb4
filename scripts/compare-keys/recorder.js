// Runs inside a terminal, and connects its input and output to the socket that the comparison listens on.
import { connect } from 'node:net';

const socket = connect(process.argv[2]);
process.stdin.setRawMode(true);
process.stdin.pipe(socket).pipe(process.stdout);
socket.on('close', () => process.exit(0));
