import { connect } from '../connection.js';
import { sampleInterleaved, median, ms, report, timed, times } from '../figures.js';

const CAMPAIGNS = ['small', 'large'];

export function reportGrowth(work, samples) {
  const [base, full] = samples.map(median);
  const figure = `${ms(full)}, ${times(full / base)}`;
  report(`${work}, 100,000 rolls`, figure, `${ms(base)} with 100`, '1.2×', full <= 1.2 * base);
}

export async function idle(setup) {
  await setup.withPhones(CAMPAIGNS, async (phones) => {
    for (const phone of phones) await phone.loadProbe();
    const sides = phones.map((phone) => () => phone.probe('idleSync'));
    reportGrowth('Sync with nothing new, on the device', await sampleInterleaved(25, sides));
  });

  const client = connect((await setup.server()).url);
  const sides = [];
  for (const name of CAMPAIGNS) {
    const seeder = await setup.campaign(name);
    const cursors = (await client.pull(seeder, [])).map(({ feed, head }) => ({ feed, low: 0, high: head }));
    sides.push(() => timed(() => client.pull(seeder, cursors)));
  }
  reportGrowth('Sync with nothing new, on the server', await sampleInterleaved(1000, sides));
}
