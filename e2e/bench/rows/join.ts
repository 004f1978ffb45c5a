import { median, ms, report, times } from '../figures.js';

export async function join(setup) {
  const runs = [];
  while (runs.length < 3) {
    const { phone, joining } = await setup.newPhone('tenThousand');
    await phone.loadProbe();
    const [indexed, bare] = [await phone.probe('rawPut', true), await phone.probe('rawPut', false)];
    if (indexed.count !== 10_000) throw new Error(`Only ${indexed.count} rolls had arrived.`);
    const rxdb = await phone.probe('rxdbWrite');
    runs.push({ ...joining, rxdb, indexed: indexed.time, bare: bare.time });
    await phone.discard();
  }
  const [canRoll, complete, rxdb, indexed, bare] = ['canRoll', 'complete', 'rxdb', 'indexed', 'bare'].map(
    (key) => median(runs.map((run) => run[key])),
  );
  report(
    'Join a campaign of 10,000 rolls',
    `can roll in ${ms(canRoll)}, complete in ${ms(complete)}, ${times(complete / indexed)}`,
    `${ms(indexed)} for \`bulkPut\` with the same indexes, ${ms(bare)} with none`,
    '1.3×',
    complete <= 1.3 * indexed,
  );
  report(
    'RxDB alone writing those rolls, with no network',
    `${ms(rxdb)}, ${times(rxdb / indexed)}`,
    'The same `bulkPut`',
  );
}
