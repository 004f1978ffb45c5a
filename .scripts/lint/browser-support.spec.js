/* global describe, it, expect, beforeAll, afterAll */
import { ESLint } from 'eslint';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import config from '../../eslint.config.js';
import { root } from '../shell.js';
import { OLDEST_BROWSERS } from './browser-support.js';

const SAMPLES = {
  'new.ts': `
    URL.canParse('a');
    void navigator.storage.estimate();
    const { withResolvers } = Promise;
    requestIdleCallback(() => undefined);
    document.body.addEventListener('scrollend', () => undefined);`,
  'old.ts': `
    const own = { canParse: () => new URL('a'), estimate: () => navigator.storage.persisted() };
    own.canParse();
    void own.estimate();`,
  'new.html': '<dialog closedby="any"></dialog> <dialog [attr.closedby]="how"></dialog> <p popover>Hi</p>',
  'old.html': '<dialog open (close)="closed()"><input autocorrect="off" /></dialog>',
  'new.css': 'p { field-sizing: content; color: light-dark(red, blue); } @starting-style {}',
  'old.css':
    'p { height: 100dvh; cursor: pointer; } @supports (field-sizing: content) { p { field-sizing: content; } }',
  'component.ts': `
    import { Component } from '@angular/core';
    @Component({ template: '<dialog closedby="any"></dialog>' })
    export class Sheet {}`,
};

describe('the lint rules for the oldest browsers', () => {
  let folder, results;

  // The real configuration runs on a tiny project, since the types of the whole source take long to load.
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tableside-lint-'));
    mkdirSync(join(folder, 'src/app'), { recursive: true });
    for (const [name, text] of Object.entries(SAMPLES)) writeFileSync(join(folder, 'src/app', name), text);
    const compilerOptions = { lib: ['esnext', 'dom'], types: [], strict: true };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
    const parserOptions = { project: ['tsconfig.json'], tsconfigRootDir: folder };
    results = await new ESLint({
      cwd: folder,
      overrideConfigFile: true,
      overrideConfig: [...config, { files: ['**/*.ts'], languageOptions: { parserOptions } }],
      ruleFilter: ({ ruleId }) => ruleId.startsWith('tableside/'),
    }).lintFiles('src');
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  const refusedIn = (name) =>
    results
      .find(({ filePath }) => filePath.endsWith(name))
      .messages.map(({ message }) => message.split(' is missing from ')[0]);

  it('refuse newer globals, members and events', () => {
    expect(refusedIn('new.ts')).toEqual([
      'URL.canParse',
      'StorageManager.estimate',
      'Promise.withResolvers',
      'requestIdleCallback',
      'Element.scrollend_event',
    ]);
  });

  it('refuse newer attributes, also when they are bound', () => {
    expect(refusedIn('new.html')).toEqual(['closedby', 'closedby', 'popover']);
  });

  it('refuse newer CSS', () => {
    expect(refusedIn('new.css')).toEqual([
      'field-sizing',
      'field-sizing: content',
      'light-dark()',
      '@starting-style',
    ]);
  });

  it('look into the template of a component', () => {
    expect(refusedIn('component.ts').sort()).toEqual(['closedby']);
  });

  it('pass older and optional features, our own names, and CSS inside @supports', () => {
    expect(['old.ts', 'old.html', 'old.css'].flatMap(refusedIn)).toEqual([]);
  });

  it('use the versions that the README states', () => {
    const { safari_ios, chrome, firefox } = OLDEST_BROWSERS;
    expect(readFileSync(join(root, 'README.md'), 'utf8')).toContain(
      `Safari and iOS ${safari_ios}, Chrome and Edge ${chrome}, and Firefox ${firefox}`,
    );
  });
});
