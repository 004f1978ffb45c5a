import js from '@eslint/js';
import angular from 'angular-eslint';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { browserSupport } from './.scripts/lint/browser-support.js';

const TESTS = ['**/*.spec.ts', '**/testing/**/*.ts', 'e2e/**/*.ts'];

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
    rules: {
      '@angular-eslint/prefer-on-push-component-change-detection': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Decorator Property[key.name=/^style(s|Urls?)$/]',
          message: 'The content security policy forbids these. List a .css file in styles/components.css.',
        },
      ],
    },
  },
  {
    files: ['src/app/**/*.html'],
    extends: [angular.configs.templateRecommended, angular.configs.templateAccessibility],
  },
  browserSupport(TESTS),
);
