import { sampleInterleaved, median, ms, report, times, whole } from '../figures.js';

const SIZES = { thousand: 1000, tenThousand: 10_000, large: 100_000 };

export async function log(setup) {
  for (const [name, rolls] of Object.entries(SIZES)) {
    await setup.withPhones([name], async ([phone]) => {
      await phone.loadProbe();
      const sides = ['logPage', 'rawLogPage'].map((probe) => () => phone.probe(probe));
      const [ours, raw] = (await sampleInterleaved(15, sides)).map(median);
      const figure = `${ms(ours)}, ${times(ours / raw)}`;
      report(`Newest 50 of ${whole(rolls)} rolls`, figure, `${ms(raw)} in raw Dexie`, '5×', ours <= 5 * raw);
    });
  }
  await setup.withPhones(['large'], async ([phone]) => {
    await phone.open('log');
    const [early, late] = [await readUpTo(phone, 1, 20), await readUpTo(phone, 20, 200)];
    const words = ({ nodes, heap }) => `${whole(nodes)} nodes, ${(heap / 1e6).toFixed(1)} MB of heap`;
    const isBounded = late.nodes < 1.2 * early.nodes && late.heap < 1.2 * early.heap;
    report(
      'Scrolling through 10,000 log rows',
      words(late),
      `${words(early)} after 1,000`,
      'bounded',
      isBounded,
    );
  });
}

async function readUpTo({ page, devTools }, from, to) {
  for (let number = from + 1; number <= to; number++) {
    await page.locator('ts-log-pane li').last().scrollIntoViewIfNeeded();
    await page.locator('.pager button').last().click();
    await page.locator('.pager', { hasText: `Page ${number}` }).waitFor();
  }
  await devTools.send('HeapProfiler.collectGarbage');
  const { nodes } = await devTools.send('Memory.getDOMCounters');
  return { nodes, heap: (await devTools.send('Runtime.getHeapUsage')).usedSize };
}
