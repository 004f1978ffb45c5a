import js from '@eslint/js';
import angular from 'angular-eslint';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { readdirSync } from 'node:fs';
import typescript from 'typescript-eslint';
import { browserSupport } from '.scripts/lint/browser-support.js';

const TESTS = ['**/*.spec.ts', '**/testing/**/*.ts', 'e2e/**/*.ts'];

const ban = (regex, message) => ({ regex, message });
const folders = (...names) => `(^|/)(${names.join('|')})/`;
const onlyPackages = (...names) =>
  ban(`^(?!\\.|(${names.join('|')})(/|$))`, `Only ${names.join(', ')} may be used here.`);

const inwards = (...names) =>
  ban(folders(...names), 'Imports point inwards: app and server, then sync, then domain.');
const noStorage = ban('^(rxdb|dexie)|migrations/client', 'Only app/data knows RxDB.');
const noServer = ban('^node:|sync-server/|migrations/server', 'The app runs in a browser.');
const features = readdirSync(new URL('src/app/features', import.meta.url));

/** A later entry replaces an earlier one for the files that both match. */
const BOUNDARIES = {
  'src/*.ts': [inwards('app', 'sync', 'interchange', 'sync-server')],
  'src/domain/**': [
    inwards('app', 'sync', 'interchange', 'sync-server', 'client', 'server'),
    ban('secure-random|src/index', 'The domain is pure.'),
    onlyPackages('zod/mini', '@noble/hashes'),
  ],
  'src/sync/**': [inwards('app', 'interchange', 'sync-server', 'migrations'), onlyPackages('zod/mini')],
  'src/interchange/**': [
    inwards('app', 'sync-server', 'migrations'),
    ban('^node:', 'It runs in a browser too.'),
  ],
  'sync-server/**': [inwards('app'), noStorage],
  'migrations/**': [ban(folders('src', 'sync-server'), 'A step must not change when today’s code does.')],
  'src/app/**': [noServer, noStorage],
  'src/app/data/**': [noServer, ban(folders('features', 'ui'), 'Data knows no screen.')],
  'src/app/{ui,device}/**': [
    noServer,
    noStorage,
    ban(folders('features', 'data', 'sync', 'interchange'), 'This knows the domain alone.'),
  ],
  'src/app/features/**': [
    noServer,
    noStorage,
    ban(`^\\.\\./(${features.join('|')})/|features/`, 'A feature never imports another.'),
  ],
};

export default defineConfig(
  globalIgnores(['dist', '.angular', '.reports', 'data']),
  { files: ['**/*.{js,cjs,ts}'], extends: [js.configs.recommended], rules: { eqeqeq: 'error' } },
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['src/assets/*.js'], languageOptions: { globals: globals.browser } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strict],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: {
        project: ['tsconfig.json', 'src/app/tsconfig.json'],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      'max-lines': ['error', 300],
    },
  },
  ...Object.entries(BOUNDARIES).map(([files, patterns]) => ({
    files: [files.endsWith('.ts') ? files : `${files}/*.ts`],
    ignores: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  })),
  {
    files: ['src/{domain,sync}/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-globals': ['error', 'Date', 'crypto', 'fetch', 'setTimeout', 'setInterval', 'process'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  { files: TESTS, rules: { 'no-restricted-globals': ['error', 'fit', 'fdescribe', 'xit', 'xdescribe'] } },
  {
    files: ['src/app/**/*.ts'],
    extends: [angular.configs.tsRecommended],
    processor: angular.processInlineTemplates,
    rules: { '@angular-eslint/prefer-on-push-component-change-detection': 'error' },
  },
  {
    files: ['src/app/**/*.html'],
    extends: [angular.configs.templateRecommended, angular.configs.templateAccessibility],
  },
  browserSupport(TESTS),
);
