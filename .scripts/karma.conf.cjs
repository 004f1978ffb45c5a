const { mkdirSync, writeFileSync } = require('node:fs');

function CountsReporter() {
  this.onRunComplete = (browsers, { success, failed }) => {
    const skipped = browsers
      .map(({ lastResult }) => lastResult.skipped)
      .reduce((sum, count) => sum + count, 0);
    mkdirSync('.reports', { recursive: true });
    writeFileSync('.reports/karma.json', JSON.stringify({ passed: success, failed: failed + skipped }));
  };
}

module.exports = (config) => {
  // Chromium does not start as root with its sandbox on.
  const flags = [
    '--disable-quic',
    '--disable-component-update',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  config.set({
    frameworks: ['jasmine'],
    plugins: [
      require('karma-jasmine'),
      require('karma-chrome-launcher'),
      { 'reporter:counts': ['type', CountsReporter] },
    ],
    reporters: ['dots', 'counts'],
    hostname: '127.0.0.1',
    listenAddress: '127.0.0.1',
    browsers: ['Headless'],
    customLaunchers: { Headless: { base: 'ChromeHeadless', flags } },
    browserConsoleLogOptions: { level: 'error', terminal: true },
    browserNoActivityTimeout: 120_000,
    client: { jasmine: { failSpecWithNoExpectations: true, timeoutInterval: 60_000 } },
  });
};
