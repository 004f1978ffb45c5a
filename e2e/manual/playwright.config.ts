import { defineConfig } from '@playwright/test';
import base from '../playwright.config.js';

export default defineConfig({
  ...base,
  outputDir: '../../.reports/manual',
  reporter: 'list',
  testMatch: '*.check.ts',
  workers: 1,
  timeout: 600_000,
});
