import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Device } from './device.js';
import { expect, PHONE, TABLET } from './fixtures.js';

export const LOOKS = {
  'phone-dark': { ...PHONE },
  'narrow-light': { ...PHONE, viewport: { width: 320, height: 640 }, colorScheme: 'light' },
  'sideways-dark': { ...PHONE, viewport: { width: 740, height: 360 } },
  'tablet-light': { ...TABLET, colorScheme: 'light' },
} as const;

const axeBuilderFile = createRequire(import.meta.url).resolve('@axe-core/playwright');
const AXE_SOURCE = readFileSync(createRequire(axeBuilderFile).resolve('axe-core/axe.min.js'), 'utf8');

/** Left to itself, `AxeBuilder` has the page parse and run all of axe twice for every check. */
async function axeFor(page: Page) {
  if (!(await page.evaluate(() => 'axe' in self))) await page.evaluate(`${AXE_SOURCE}; undefined`);
  return new AxeBuilder({ page, axeSource: 'undefined' });
}

/** Checks a screen against WCAG 2.2 AA and our own layout rules, and saves a screenshot. */
export async function inspect({ page }: Device, name: string) {
  await page.evaluate(() =>
    Promise.allSettled([document.fonts.ready, ...document.getAnimations().map(({ finished }) => finished)]),
  );
  await page.screenshot({ path: `.reports/screens/${name}.png` });
  const { violations } = await (
    await axeFor(page)
  )
    // The app has no frames, for which axe would open a second page. Describing what passes takes most of its time.
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'])
    .analyze();
  expect.soft(violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0]?.html}`)).toEqual([]);

  const faults = await page.evaluate(() =>
    [...document.querySelectorAll('a, button, select, .input, .choice')].flatMap((target) => {
      const { width, height, left, right } = target.getBoundingClientRect();
      const small = width > 0 && Math.min(width, height) < 47.5;
      const cutOff =
        !target.closest('ts-dice-strip, .offers, .strip-row') && (left < 0 || right > innerWidth + 0.5);
      return small || cutOff ? [`${width}x${height} at ${left}: ${target.outerHTML.slice(0, 160)}`] : [];
    }),
  );
  expect.soft(faults, name).toEqual([]);
  expect.soft(await page.evaluate(leakingSelectors), name).toEqual([]);
}

/** Finds component CSS selectors that also match inside another component. Styles are not encapsulated. */
function leakingSelectors() {
  const selectorsIn = (rules) =>
    [...rules].flatMap(
      (rule) => rule.selectorText?.split(/,(?![^(]*\))\s*/) ?? selectorsIn(rule.cssRules ?? []),
    );
  const components = [
    ...new Set([...document.querySelectorAll('*')].map(({ localName }) => localName)),
  ].filter((tag) => tag.startsWith('ts-'));
  // Projected content belongs to the component that projects it.
  const isProjected = (element, host) =>
    (host.localName === 'ts-modal' &&
      !element.matches('dialog, dialog > .content, dialog > header, dialog > header *')) ||
    ['ts-link-view', 'ts-keypad', 'ts-latest-roll', 'ts-amount-pad'].includes(host.localName);
  const ownersOf = (element, from = element) => {
    const host = from.parentElement?.closest(components.join());
    return host ? [host.localName, ...(isProjected(element, host) ? ownersOf(element, host) : [])] : [];
  };
  return selectorsIn([...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])).filter((selector) => {
    const tag = /^(ts-[a-z-]+)[^ >]*[ >]/.exec(selector)?.[1];
    return (
      tag && [...document.querySelectorAll(selector)].some((element) => !ownersOf(element).includes(tag))
    );
  });
}
