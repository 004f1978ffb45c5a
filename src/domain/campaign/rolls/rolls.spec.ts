import { parseDice } from '../../rulesets/define.js';
import { rollWith } from '../../rulesets/roll.js';
import { altered, merge, seatTable, skill } from '../../testing/replica.js';
import { codeOf, valueOf } from '../../testing/results.js';
import { admit } from '../admit.js';
import { createCharacter } from '../sheet/character-commands.js';
import { createSkill } from '../sheet/sheet-commands.js';
import { logRoll } from '../workflows/log-roll.js';
import { callForRoll, endCalls } from './call-commands.js';
import {
  linkToCurrentCall,
  callRollRequest,
  calledBy,
  commonSkillNames,
  currentCall,
} from './call-queries.js';
import { FaceCounts } from './dice-statistics.js';
import { isStruck, loggedRollOf, repetitionOf } from './logged-roll.js';
import { strikeRoll } from './strike-commands.js';

describe('rolls at a table', () => {
  let gm, ann, bo, mirel, torvald;
  const rolling = (order, face) =>
    logRoll(
      order,
      rollWith(order.definition, () => face),
    );
  const stealth = (visibility) => {
    const order = {
      definition: valueOf(parseDice('d20+5', 'dnd5e')),
      visibility,
      character: { id: mirel, name: 'Mirel' },
      skill: { id: 'gone', name: 'Stealth' },
    };
    return loggedRollOf(ann.run(rolling(order, 7))[0]);
  };

  beforeEach(() => {
    ({ gm, ann, bo } = seatTable());
    mirel = ann.make(createCharacter('Mirel'));
    torvald = bo.make(createCharacter('Torvald'));
    ann.run(createSkill(mirel, skill('Stealth', '1d20+5')));
    ann.run(createSkill(mirel, skill('perception', '1d20+3')));
    merge(gm, ann, bo);
  });

  it('are struck out and restored by their roller or the GM, for the same audience', () => {
    const roll = stealth('private');
    expect(codeOf(bo.attempt(strikeRoll(roll, true)))).toBe('forbidden');
    expect(isStruck(ann.state, roll)).toBeFalse();
    expect(ann.run(strikeRoll(roll, true))[0].audience).toBe('member:ann');
    merge(gm, ann);
    expect(isStruck(gm.state, roll)).toBeTrue();
    gm.run(strikeRoll(roll, false));
    expect(isStruck(gm.state, roll)).toBeFalse();
  });

  it('cannot be restored by their roller once a GM has struck them out', () => {
    const roll = stealth('public');
    merge(gm, ann);
    gm.run(strikeRoll(roll, true));
    merge(gm, ann);
    expect(codeOf(ann.attempt(strikeRoll(roll, false)))).toBe('forbidden');
  });

  it('cannot be struck out by claiming to be their roller', () => {
    const roll = stealth('public');
    const [claim] = bo.run(strikeRoll({ ...roll, author: 'bo' }, true));
    expect(isStruck(bo.state, roll)).toBeFalse();
    expect(
      admit(altered(claim, { entity: ann.make(strikeRoll(roll, false)) }), bo.actor, gm.state).status,
    ).toBe('refused');
    expect(codeOf(bo.attempt(strikeRoll({ ...roll, author: 'bo', audience: 'member:ann' }, true)))).toBe(
      'forbidden',
    );
  });

  it('are repeated as they were, and by anyone else in their own name', () => {
    expect(repetitionOf(ann.state, ann.actor, stealth('private'))).toEqual(
      jasmine.objectContaining({ visibility: 'private', skill: { id: 'gone', name: 'Stealth' } }),
    );
    const { record } = loggedRollOf(
      bo.run(rolling(repetitionOf(bo.state, bo.actor, stealth('public')), 10))[0],
    );
    expect([record.character, record.definition.label, record.total]).toEqual([undefined, 'Stealth', 15]);
  });

  it('are repeated without their one-off adjustments', () => {
    const definition = {
      ...valueOf(parseDice('2D', 'd6')),
      adjustments: { bonus: 1, fatePoint: true, characterPoints: 2 },
    };
    const roll = loggedRollOf(ann.run(rolling({ definition, visibility: 'public' }, 3))[0]);
    expect(repetitionOf(ann.state, ann.actor, roll).definition.adjustments).toBeUndefined();
  });

  describe('that the GM calls for', () => {
    const called = ({ state }) => calledBy(state, currentCall(state));
    const answering = (player, id, face) => {
      const order = callRollRequest(
        player.state.get('campaign', 'campaign'),
        currentCall(player.state),
        called(player).find(({ character }) => character.id === id),
      );
      return rolling(valueOf(order), face);
    };
    const call = (characters, visibility = 'public') => {
      gm.run(callForRoll('Perception', characters, visibility));
      merge(gm, ann, bo);
    };

    it('use the skill of that name, or plain dice, and the first answer stands', () => {
      call([mirel, torvald]);
      expect(bo.run(answering(bo, torvald, 12))[0].payload.definition).toEqual(
        jasmine.objectContaining({ expression: '1d20', label: 'Perception' }),
      );
      expect(called(bo).map(({ answer }) => answer?.total)).toEqual([undefined, 12]);
      ann.run(answering(ann, mirel, 20));
      ann.run(answering(ann, mirel, 1));
      merge(gm, ann, bo);
      expect(called(gm).map(({ character, answer }) => [character.name, answer.total, answer.marks])).toEqual(
        [
          ['Mirel', 23, ['crit']],
          ['Torvald', 12, []],
        ],
      );
    });

    it('are answered privately when the GM asks so', () => {
      call([mirel], 'private');
      expect(ann.run(answering(ann, mirel, 5)).map(({ audience }) => audience)).toEqual([
        'member:ann',
        'member:ann',
      ]);
    });

    it('are answered by rolling that skill from the sheet, once', () => {
      call([mirel], 'private');
      const [other, perception] = ann.state.list('skill');
      const fromSheet = (each) =>
        linkToCurrentCall(ann.state, ann.actor, {
          definition: valueOf(parseDice('d20')),
          visibility: 'public',
          character: { id: mirel, name: 'Mirel' },
          skill: each,
        });
      expect(fromSheet(other).callId).toBeUndefined();
      expect(
        ann.run(rolling(fromSheet(perception), 9)).map(({ type, audience }) => `${type} ${audience}`),
      ).toEqual(['roll.made member:ann', 'call.answered member:ann']);
      expect(fromSheet(perception).callId).toBeUndefined();
    });

    it('are not answered by a roll from a player’s sheet that is for the GMs only', () => {
      call([mirel]);
      const fromSheet = (visibility) =>
        linkToCurrentCall(gm.state, gm.actor, {
          definition: valueOf(parseDice('d20')),
          visibility,
          character: { id: mirel, name: 'Mirel' },
          skill: called(gm)[0].skill,
        });
      const audiencesOf = (visibility) =>
        gm.run(rolling(fromSheet(visibility), 9)).map(({ audience }) => audience);
      expect([audiencesOf('private'), audiencesOf('public')]).toEqual([['gm'], ['all', 'all']]);
    });

    it('are closed for a player too when the GM answers privately for them', () => {
      call([mirel], 'private');
      expect(gm.run(answering(gm, mirel, 2)).map(({ audience }) => audience)).toEqual(['gm', 'member:ann']);
    });

    it('can be answered again when the answer is struck out', () => {
      call([mirel], 'private');
      ann.run(strikeRoll(loggedRollOf(ann.run(answering(ann, mirel, 2))[0]), true));
      expect(called(ann)[0].answer).toBeUndefined();
      ann.run(answering(ann, mirel, 12));
      expect(called(ann)[0].answer.total).toBe(15);
    });

    it('are answered only for one’s own character, and only if it was called', () => {
      call([mirel]);
      expect(codeOf(bo.attempt(answering(bo, mirel, 5)))).toBe('forbidden');
      const order = {
        definition: valueOf(parseDice('d20')),
        visibility: 'public',
        character: { id: torvald, name: 'T' },
        callId: currentCall(bo.state).id,
      };
      expect(codeOf(bo.attempt(rolling(order, 5)))).toBe('forbidden');
    });

    it('name no secret character, and end', () => {
      const spy = gm.make(createCharacter('Spy', { npc: true }));
      expect(codeOf(gm.attempt(callForRoll('Perception', [spy], 'public')))).toBe('nobody-called');
      call([mirel]);
      call([spy, torvald]);
      expect(currentCall(gm.state).characters).toEqual([torvald]);
      gm.run(endCalls);
      expect(currentCall(gm.state)).toBeUndefined();
    });

    it('suggest the skills that most characters have', () => {
      bo.run(createSkill(torvald, skill('Perception', '1d20')));
      expect(commonSkillNames(bo.state, [mirel, torvald]).map((name) => name.toLowerCase())).toEqual([
        'perception',
        'stealth',
      ]);
    });
  });
});

describe('dice statistics', () => {
  function recordsOf(sides, faces, source = 'device') {
    const tally = new FaceCounts();
    for (const face of faces)
      tally.add({ author: 'ann', record: { source, dice: [{ sides, face, removed: face === 1 }] } });
    expect(tally.recordsOf('bo')).toEqual([]);
    return tally.recordsOf('ann');
  }
  const times = (count, ...faces) => Array(count).fill(faces).flat();

  it('set the faces against those of fair dice', () => {
    const [record] = recordsOf(4, [...times(6, 1, 2, 3, 4), 1]);
    expect([record.count, record.mean, record.fairMean, record.verdict]).toEqual([25, 2.44, 2.5, 'ordinary']);
    expect(record.margin).toBeCloseTo((1.96 * Math.sqrt(1.25)) / 5, 12);
    expect(record.bars.map(({ count, expected }) => [count, expected])).toEqual([
      [7, 6.25],
      [6, 6.25],
      [6, 6.25],
      [6, 6.25],
    ]);
  });

  it('judge by how rare the average is, and not on a handful', () => {
    const verdicts = [times(19, 1), times(25, 2), times(25, 3), times(25, 1), times(25, 4)].map(
      (faces) => recordsOf(4, faces)[0].verdict,
    );
    expect(verdicts).toEqual(['too-few', 'low', 'high', 'very-low', 'very-high']);
  });

  it('group a d100 in tens', () => {
    expect(recordsOf(100, [10, 11, 100])[0].bars.map(({ count }) => count)).toEqual([
      1, 1, 0, 0, 0, 0, 0, 0, 0, 1,
    ]);
  });

  it('leave out entered dice and impossible faces', () => {
    expect([recordsOf(6, [6, 6], 'entered'), recordsOf(6, [7])]).toEqual([[], []]);
  });
});
