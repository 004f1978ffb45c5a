import { runCommand } from '../../../domain/campaign/run-command.js';
import { logRoll } from '../../../domain/campaign/workflows/log-roll.js';
import { parseDice } from '../../../domain/rulesets/define.js';
import { rollWith } from '../../../domain/rulesets/roll.js';
import { useDevice, valueOf } from '../../testing/device.js';
import type { CampaignSession } from './campaign-session.js';

const YEAR = 365 * 24 * 3600 * 1000;

describe('the log, after a private roll from a phone that is a year ahead', () => {
  const device = useDevice();
  let session: CampaignSession;
  const labels = () => session.rolls.recent().map(({ record }) => record.definition.label);
  const rolling = (label, visibility) => {
    const definition = valueOf(parseDice(`d6 # ${label}`));
    return logRoll(
      { definition, visibility },
      rollWith(definition, () => 4),
    );
  };
  const arrive = (command, now) =>
    session.store.confirm(
      valueOf(
        runCommand(command, { ...session.commandContext(), actor: { id: 'ann', role: 'player' }, now }),
      ),
    );

  beforeEach(async () => {
    ({ session } = await device.campaignWithCharacter('dnd5e'));
    await arrive(rolling('ahead', 'private'), Date.now() + YEAR);
    for (let count = 0; count < 20; count++) await session.run(rolling(`gm${count}`, 'private'));
  });

  it('has this device’s new public roll on top, with a stamp that reveals none of them', async () => {
    const [{ stamp }] = valueOf(await session.run(rolling('new', 'public'))).changes;
    expect([labels()[0], stamp <= Date.now()]).toEqual(['new', true]);
  });

  it('keeps its order when a roll that is only a little ahead lies under those that are moved', async () => {
    await arrive(rolling('a little ahead', 'public'), Date.now() + 1500);
    const before = labels();
    await session.rolls.retimeFutureRolls(Date.now());
    expect(labels()).toEqual(before);
  });

  it('has anyone’s new roll on top once the server has told the time, also after a restart', async () => {
    const before = labels();
    await session.rolls.retimeFutureRolls(Date.now());
    await arrive(rolling('new', 'public'), Date.now() + 1);
    await device.restart();
    session = await device.open(session.id);
    expect(labels()).toEqual(['new', ...before]);
    const [{ stamp }] = valueOf(await session.run(rolling('later', 'private'))).changes;
    expect(stamp).toBeLessThan(Date.now() + 1000);
  });
});
