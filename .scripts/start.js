import './build.js';

// In this process, so that a signal reaches the server itself.
process.argv.splice(2, 0, 'serve');
await import('../dist/node/sync-server/main.js');
