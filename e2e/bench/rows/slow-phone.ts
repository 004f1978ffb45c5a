import { sampleInterleaved, median, ms, percentile, report, sleep, times } from '../figures.js';

/** Longer than the guard against double taps, and than a roll's animation. */
const BETWEEN_TAPS = 600;

async function compareTaps(setup, campaigns, tab, tapOnce) {
  let samples;
  await setup.withPhones(campaigns, async (phones) => {
    for (const phone of phones) await phone.open(tab);
    const sides = phones.map(
      (phone) => (round) => sleep(BETWEEN_TAPS).then(() => phone.slowly(() => tapOnce(phone, round))),
    );
    samples = await sampleInterleaved(40, sides);
  });
  const [base, full] = samples.map((each) => ({ median: median(each), p95: percentile(each, 95) }));
  const words = (each) => `${ms(each.median)}, p95 ${ms(each.p95)}`;
  const ratio = full.median / base.median;
  return { ratio, ...full, figure: `${words(full)}, ${times(ratio)}`, baseline: words(base) };
}

export async function tap(setup) {
  const rollOnce = async (phone, round) => {
    const name = `Skill ${100 + (round % 2)}`;
    const button = phone.page.locator(`button[aria-label^="Roll ${name}"]`);
    return (await phone.timeTap(button, { time: ['ts-latest-roll', name] })).time;
  };
  const { ratio, p95, figure, baseline } = await compareTaps(setup, ['small', 'large'], 'roll', rollOnce);
  const work = 'Tap to stored and painted roll, slow phone, 100,000 rolls';
  report(work, figure, `${baseline} with 100`, '1.2×, p95 100 ms', ratio <= 1.2 && p95 < 100);
}

export async function turn(setup) {
  const passOnce = async (phone) => {
    const next = (await phone.page.locator('[data-testid=turn] .muted').textContent())
      .replace('Next: ', '')
      .trim();
    const button = phone.page.locator('ts-fight-controls .primary');
    return (await phone.timeTap(button, { time: ['[data-testid=turn] h2', `${next}\\s*$`] })).time;
  };
  const taps = await compareTaps(setup, ['skirmish', 'battle'], 'fight', passOnce);
  const work = 'Next turn, slow phone, 100 combatants and 2,000 changes';
  report(work, taps.figure, `${taps.baseline} with 5`, '2×, 100 ms', taps.ratio <= 2 && taps.median < 100);
}

export async function start(setup) {
  const [phones, server] = [await setup.phones(['small', 'large']), await setup.server()];
  await server.kill();
  const sides = phones.map((phone) => async () => {
    const { page } = await phone.switchOn();
    // Let the browser finish starting, so that its start-up is not measured.
    await sleep(1500);
    const time = await phone.slowly(async () => {
      await page.goto(`${server.url}campaign/${phone.campaign}/roll`, { waitUntil: 'commit' });
      return page.evaluate(() => window.stopwatch.firstSkill);
    });
    await phone.switchOff();
    return time;
  });
  const [base, full] = (await sampleInterleaved(7, sides)).map(median);
  await server.start();
  report(
    'Offline start to a sheet, slow phone, 100,000 rolls and 10,000 other changes',
    `${ms(full)}, ${times(full / base)}`,
    `${ms(base)} nearly empty`,
    '1.3×, about 1.5 s',
    full <= 1.3 * base && full <= 1650,
  );
}
