import type { Page } from '@playwright/test';

export const BYTE_BUDGET = 190_000;

/** Opens the app, rolls a die, and gives each script and style that was fetched, with its size as sent. */
export async function fetchedForFirstRoll(page: Page, url: string) {
  await page.goto(url);
  await page.getByRole('button', { name: 'Roll d20' }).click();
  await page.getByTestId('total').waitFor();
  const files = await page.evaluate(() =>
    performance.getEntriesByType('resource').map((entry) => entry.toJSON() as PerformanceResourceTiming),
  );
  return files.filter(({ name }) => /\.(js|css)$/.test(name));
}

export function sizeOf(files: PerformanceResourceTiming[]) {
  return files.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
}
