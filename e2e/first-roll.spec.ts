import { BYTE_BUDGET, fetchedForFirstRoll, sizeOf } from './support/first-roll.js';
import { expect, PHONE, test } from './support/fixtures.js';

test('the script and style for a first roll come compressed, and within their budget', async ({
  server,
  newDevice,
}) => {
  // Through a service worker, a page learns nothing of the sizes as sent.
  const { page } = await newDevice({ ...PHONE, serviceWorkers: 'block' });
  const files = await fetchedForFirstRoll(page, server.url);

  expect(sizeOf(files)).toBeGreaterThan(BYTE_BUDGET / 4);
  expect(sizeOf(files)).toBeLessThanOrEqual(BYTE_BUDGET);
  expect(
    files.filter((file) => file.decodedBodySize > 1000 && file.encodedBodySize >= file.decodedBodySize),
  ).toEqual([]);
});
