import { median, ms, report, sampleInterleaved, sleep, times } from '../figures.js';

/** V8 caches a script's compiled code on its second run and uses it from the third, as on a phone in use. */
const WARM_UP = 3;
const ROUNDS = 30;

/** Starts in a new tab, with the service worker stopped, and taps the first skill as soon as it is painted. */
async function startOnce(phone, pace) {
  await phone.newTab();
  // Let the closed tab's process end, so that it does not compete for the cores.
  await sleep(700);
  const before = await phone.cpuTime();
  const laps = await pace(async () => {
    await phone.page.goto(`${phone.addressOf('roll')}#timed-start`, { waitUntil: 'commit' });
    return phone.page.evaluate(() => window.stopwatch.startAndRoll());
  });
  const cpu = (await phone.cpuTime()) - before;
  await phone.page.waitForTimeout(300);
  return { ...laps, cpu };
}

async function mediansOf(phones, paceOf) {
  const sides = phones.map((phone) => () => startOnce(phone, paceOf(phone)));
  await sampleInterleaved(WARM_UP, sides);
  return (await sampleInterleaved(ROUNDS, sides)).map((starts) =>
    Object.fromEntries(
      ['skill', 'result', 'cpu'].map((key) => [key, median(starts.map((each) => each[key]))]),
    ),
  );
}

async function offline(setup, campaigns, work) {
  const server = await setup.server();
  await setup.withPhones(campaigns, async (phones) => {
    await server.kill();
    await work(phones);
    await server.start();
  });
}

const throttled = (phone) => (work) => phone.slowly(work);

export async function start(setup) {
  await offline(setup, ['bare', 'small'], async (phones) => {
    const words = ({ skill, result }) => `${ms(result)}, skills at ${ms(skill)}`;
    const [bare, app] = await mediansOf(phones, throttled);
    const ratio = app.result / bare.result;
    report('Start, tap, result, slow phone', `${words(app)}, ${times(ratio)}`, words(bare), '3×', ratio <= 3);

    // The throttle spins a core, so CPU time means something only without it.
    const [fastBare, fast] = await mediansOf(phones, () => (work) => work());
    const both = ({ result, cpu }) => `${ms(result)}, ${ms(cpu)} of CPU`;
    const ratios = `${times(fast.result / fastBare.result)} and ${times(fast.cpu / fastBare.cpu)}`;
    report('The same unthrottled, with the CPU of all threads', `${both(fast)}, ${ratios}`, both(fastBare));
  });
}

export async function oldStart(setup) {
  await offline(setup, ['small', 'large'], async (phones) => {
    const [base, full] = (await mediansOf(phones, throttled)).map(({ result }) => result);
    report(
      'Start, tap, result, slow phone, 100,000 rolls and 10,000 other changes',
      `${ms(full)}, ${times(full / base)}`,
      `${ms(base)} nearly empty`,
      '1.1×',
      full <= 1.1 * base,
    );
  });
}
