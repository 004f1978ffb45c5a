import { unwrap } from '../result.js';
import { parseDice } from '../rulesets/define.js';
import { rollWith } from '../rulesets/roll.js';
import { TestFight } from '../testing/fight.js';
import { nextTurn } from './encounter/commands/encounter.js';
import { publishDerived } from './encounter/commands/publish-derived.js';
import { affect } from './encounter/commands/vitals.js';
import { runCommand } from './run-command.js';
import { renameCharacter } from './sheet/sheet-commands.js';
import { duplicate } from './workflows/duplicate.js';
import { logRoll } from './workflows/log-roll.js';

describe('an app that cannot read all of its campaign', () => {
  let fight, character;
  const run = (command, isOutdated = true) => {
    const { state, actor } = fight.gm;
    return runCommand(command, { state, actor, now: 9000, newId: () => 'id', random: () => 1, isOutdated });
  };
  const typesOf = (made) => unwrap(made).map(({ type }) => type);

  beforeEach(() => {
    fight = new TestFight('>Ann20 Orc10');
    [character] = fight.gm.state.list('character');
  });

  it('neither edits nor copies', () => {
    for (const command of [
      renameCharacter(character.id, 'Anna'),
      duplicate('character', character.id),
      nextTurn(fight.id),
    ])
      expect(run(command).error.code).toBe('update-needed');
  });

  it('logs a roll, and nothing that would follow from it', () => {
    const definition = unwrap(parseDice('1d20'));
    const rolling = logRoll(
      { definition, character, visibility: 'public', purpose: 'initiative' },
      rollWith(definition, () => 4),
    );
    expect(typesOf(run(rolling))).toEqual(['roll.made']);
    expect(typesOf(run(rolling, false))).toContain('encounter.initiative-set');
  });

  it('publishes nothing for the players', () => {
    const wounding = affect(fight.id, new Map([[fight.idOf('Orc'), { op: 'maximum', amount: 9 }]]));
    for (const change of unwrap(run(wounding, false))) fight.gm.changes.set(change.id, change);
    expect([typesOf(run(publishDerived)), typesOf(run(publishDerived, false))]).toEqual([
      [],
      ['encounter.health-told'],
    ]);
  });
});
