import { supportedApis } from './supported-apis.js';
import { styleSheetParser, supportedCss } from './supported-css.js';
import { supportedHtml } from './supported-html.js';

/** By MDN's names. The README states the same versions. */
export const OLDEST_BROWSERS = {
  safari: '16.4',
  safari_ios: '16.4',
  chrome: '111',
  chrome_android: '111',
  firefox: '128',
};

const rules = {
  'supported-apis': supportedApis,
  'supported-css': supportedCss,
  'supported-html': supportedHtml,
};

/** The ESLint configuration that checks all that runs in a browser against the oldest ones that we support. */
export function browserSupport(tests) {
  return [
    { plugins: { tableside: { rules } }, settings: { oldestBrowsers: OLDEST_BROWSERS } },
    {
      files: ['{src,migrations/changes,migrations/client}/**/*.ts'],
      ignores: tests,
      rules: { 'tableside/supported-apis': 'error' },
    },
    { files: ['src/app/**/*.html'], rules: { 'tableside/supported-html': 'error' } },
    {
      files: ['src/app/**/*.css'],
      languageOptions: { parser: styleSheetParser },
      rules: { 'tableside/supported-css': 'error' },
    },
  ];
}
