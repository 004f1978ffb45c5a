import type { Locator } from '@playwright/test';
import { expect, PHONE, test, WITHOUT_SERVICE_WORKER } from './support/fixtures.js';

test.use(WITHOUT_SERVICE_WORKER);

test('sheets and fields stay above a keyboard that covers the page', async ({ server, newDevice }) => {
  const phone = await newDevice(PHONE);
  const { page } = phone;
  await page.addInitScript(() => {
    const viewport = Object.assign(new EventTarget(), { scale: 1, offsetTop: 0, height: innerHeight });
    Object.defineProperty(window, 'visualViewport', { value: viewport });
  });
  /** iOS leaves the page its height, and shows only a part of it, which it may also shift. */
  const showOnly = (offsetTop: number, height: number, scale = 1) =>
    page.evaluate(
      (area) => Object.assign(visualViewport as EventTarget, area).dispatchEvent(new Event('resize')),
      { offsetTop, height, scale },
    );
  const edgesOf = (part: Locator) =>
    part.evaluate(async (element) => {
      await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
      const { top, bottom } = element.getBoundingClientRect();
      return { top: Math.round(top), bottom: Math.round(bottom) };
    });
  async function expectAboveKeyboard(name: string, top: number, parts: Locator[]) {
    const height = 400;
    await showOnly(top, height);
    for (const part of parts) {
      const edges = await edgesOf(part);
      expect(edges.top, `${name}: ${part}`).toBeGreaterThanOrEqual(top);
      expect(edges.bottom, `${name}: ${part}`).toBeLessThanOrEqual(top + height);
    }
    const clip = { x: 0, y: top, width: PHONE.viewport.width, height };
    await page.screenshot({ path: `.reports/screens/keyboard-${name}.png`, clip });
  }

  await phone.createCampaign(server.url, 'Orchard', 'Rolemaster');
  await phone.sheet.createCharacter('Kael');
  await phone.tap('Add skill');
  const field = phone.dialog.getByRole('textbox', { name: 'Fumble range' });
  await phone.dialog.getByLabel('Expression').fill('d100!+85');
  await field.focus();
  await expectAboveKeyboard('sheet', 0, [phone.dialog, field]);
  await expectAboveKeyboard('sheet-shifted', 200, [phone.dialog, field]);

  // Zooming in also leaves a part of the page in view, and must not move the sheet.
  await showOnly(100, PHONE.viewport.height / 2, 2);
  expect((await edgesOf(phone.dialog)).bottom).toBe(PHONE.viewport.height);
  await showOnly(0, PHONE.viewport.height);
  expect((await edgesOf(phone.dialog)).bottom).toBe(PHONE.viewport.height);
  await phone.confirm('Close');

  await phone.tap('Dice');
  await page.getByLabel('Dice to roll').focus();
  await expectAboveKeyboard('tray', 200, [page.getByLabel('Dice to roll')]);
});
