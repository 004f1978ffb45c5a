import { TABLET } from '../../support/fixtures.js';
import { median, ms, percentile, report, sampleInterleaved, sleep, times } from '../figures.js';

/** Longer than the guard against double taps, and than a roll's animation. */
const BETWEEN_TAPS = 600;

const ROLL = {
  tab: 'roll',
  async tap(phone) {
    const latest = await phone.page.locator('ts-latest-roll').textContent();
    const name = `Skill ${latest.includes('Skill 100') ? 101 : 100}`;
    const button = phone.page.locator(`button[aria-label^="Roll ${name}"]`);
    return (await phone.timeTap(button, { time: ['ts-latest-roll', name] })).time;
  },
};

const NEXT_TURN = {
  tab: 'fight',
  async tap(phone) {
    const next = (await phone.page.locator('[data-testid=turn] .muted').textContent()).replace('Next: ', '');
    const button = phone.page.locator('ts-fight-controls .primary');
    return (await phone.timeTap(button, { time: ['[data-testid=turn] h2', `${next.trim()}\\s*$`] })).time;
  },
};

/** `sides` maps a campaign's name to what is tapped in it. The first is the baseline. */
async function compareTaps(setup, work, sides, baselineWords, target, viewport?) {
  const actions = Object.values(sides);
  let samples;
  await setup.withPhones(Object.keys(sides), async (phones) => {
    if (viewport) for (const { page } of phones) await page.setViewportSize(viewport);
    for (const [index, phone] of phones.entries()) await phone.open(actions[index].tab);
    const tappers = phones.map(
      (phone, index) => () => sleep(BETWEEN_TAPS).then(() => phone.slowly(() => actions[index].tap(phone))),
    );
    samples = await sampleInterleaved(40, tappers);
  });
  const [base, full] = samples.map((each) => `${ms(median(each))}, p95 ${ms(percentile(each, 95))}`);
  const ratio = median(samples[1]) / median(samples[0]);
  report(work, `${full}, ${times(ratio)}`, `${base} ${baselineWords}`, `${target}×`, ratio <= target);
}

export function tap(setup) {
  return compareTaps(setup, 'A later tap, slow phone', { bare: ROLL, small: ROLL }, 'on the bare page', 2);
}

export function oldTap(setup) {
  const work = 'A later tap, slow phone, 100,000 rolls';
  return compareTaps(setup, work, { small: ROLL, large: ROLL }, 'with 100', 1.2);
}

export function turn(setup) {
  const work = 'Next turn, slow phone, 100 combatants and 2,000 changes';
  return compareTaps(setup, work, { small: ROLL, battle: NEXT_TURN }, 'for a tap on a skill', 1.5);
}

export function dockedTurn(setup) {
  const work = 'The same on a slow tablet, with a stat block docked';
  return compareTaps(
    setup,
    work,
    { small: ROLL, battle: NEXT_TURN },
    'for a tap on a skill there',
    1.5,
    TABLET.viewport,
  );
}
