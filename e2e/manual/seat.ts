import { expect } from '@playwright/test';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { Driver } from './drivers.js';

const TARGET = '[data-target]';
const PATIENCE = { timeout: 60_000 };

/** Runs in the page. Marks the first control with such a name that a finger could reach. */
function mark(selector: string, pattern: string) {
  document.querySelector('[data-target]')?.removeAttribute('data-target');
  const scope = document.querySelector('dialog[open]') ?? document;
  const target = [...scope.querySelectorAll<HTMLInputElement>(selector)].find((each) => {
    const name = each.getAttribute('aria-label') ?? (each.labels?.[0] ?? each).innerText;
    return (
      each.offsetWidth > 0 && !each.disabled && new RegExp(pattern).test(name.replace(/\s+/g, ' ').trim())
    );
  });
  if (!target) return false;
  target.scrollIntoView({ block: 'nearest' });
  target.setAttribute('data-target', '');
  const { x, y, width, height } = target.getBoundingClientRect();
  const isStill = document.getAnimations().every(({ playState }) => playState !== 'running');
  return isStill && target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** One person's browser, with the few page-object moves that the main job needs. Names are patterns. */
export class Seat {
  constructor(readonly driver: Driver) {}

  run<Args extends unknown[], T>(script: (...args: Args) => T, ...args: Args) {
    return this.driver.evaluate(`(${script})(...${JSON.stringify(args)})`) as Promise<Awaited<T>>;
  }

  texts(selector: string) {
    return this.run(
      (all) =>
        [...document.querySelectorAll<HTMLElement>(all)].map(({ innerText }) =>
          innerText.replace(/\s+/g, ' ').trim(),
        ),
      selector,
    );
  }

  async sees(selector: string, expected: (string | RegExp)[]) {
    const lines = expected.map((each) => (typeof each === 'string' ? each : expect.stringMatching(each)));
    await expect.poll(() => this.texts(selector), { ...PATIENCE, message: selector }).toEqual(lines);
  }

  async tap(name: string, selector = 'button, a, label') {
    await expect.poll(() => this.run(mark, selector, `^${name}$`), { ...PATIENCE, message: name }).toBe(true);
    await this.driver.click(TARGET);
  }

  async fill(label: string, text: string) {
    await this.tap(`${label}.*`, 'input');
    await this.run((field) => document.querySelector<HTMLInputElement>(field)?.select(), TARGET);
    await this.driver.type(TARGET, text);
  }

  async confirm(name: string) {
    await this.tap(name);
    await this.sees('dialog', []);
  }

  async goTo(tab: string) {
    await this.tap('.*', `nav a[href$="/${tab}"]`);
    await this.sees(`nav a[href$="/${tab}"][aria-current]`, [/./]);
  }

  /** Loading a page forgets them, so call it again after one. */
  watchForFaults() {
    return this.run(() => {
      const note = (fault: unknown) =>
        (sessionStorage['faults'] = `${sessionStorage['faults'] ?? ''}${fault}\n`);
      addEventListener('error', ({ message }) => note(message));
      addEventListener('unhandledrejection', ({ reason }) => note(reason));
      addEventListener('securitypolicyviolation', ({ violatedDirective }) => note(violatedDirective));
      console.error = (...parts) => note(parts.join(' '));
    });
  }

  faults() {
    return this.run(() => sessionStorage['faults'] ?? '');
  }

  async readyForOffline() {
    const isCached = async () => {
      if (!navigator.serviceWorker.controller) return false;
      const { assetGroups } = await (await fetch('/ngsw.json')).json();
      const hits = await Promise.all(
        assetGroups[0].urls.map((url) => caches.match(url, { ignoreVary: true })),
      );
      const state = await (await fetch('/ngsw/state')).text();
      return hits.every(Boolean) && /Latest manifest hash: [0-9a-f]{40}/.test(state);
    };
    await expect.poll(() => this.run(isCached), PATIENCE).toBe(true);
  }

  async leavePicture(name: string) {
    mkdirSync('.reports/screens', { recursive: true });
    writeFileSync(`.reports/screens/${name}.png`, await this.driver.screenshot());
  }
}
