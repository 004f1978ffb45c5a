import fc from 'fast-check';
import { seatTable } from '../../testing/replica.js';
import { checkedAction } from './check-stat-block.js';
import { createCreature } from './creature-commands.js';
import { parseAction, withBorrowedFigures } from './parse-action.js';
import { creatureAction, SECTIONS } from './stat-block.js';

const parts = (all = []) => all.map(({ expression, type }) => `${expression} ${type}`.trim()).join(' + ');

/** The figures of an action on one line, or `text` if it has none. */
function figuresOf({ roll, damage, extras = [], save, saveDamage }) {
  const all = [
    roll,
    parts(damage),
    ...extras.map((extra) => `${extra.replaces ? 'or' : 'plus'} ${parts([extra])} [${extra.name}]`),
    save && `${save.ability} ${save.difficulty} ${save.onSuccess}`,
    parts(saveDamage),
  ];
  return all.filter(Boolean).join(' | ') || 'text';
}

const read = (text, ruleset = 'dnd5e', section = 'action') => parseAction(ruleset, { section, text });
const named = (name, text, section = 'action') => parseAction('dnd5e', { section, name, text });

const OLD = 'Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: ';
const NEW = 'Melee Attack Roll: +4, reach 5 ft. ';
const CUT = '5 (1d6 + 2) slashing damage';
const SAVE = 'Each creature in the mud must make a DC 13 Dexterity saving throw';

function expectFigures(cases) {
  for (const [text, figures] of cases)
    expect(figuresOf(named('Gnaw', text)))
      .withContext(text)
      .toBe(figures);
}

describe('a printed 5e attack', () => {
  it('is read in both editions, however it was copied', () => {
    const lines = [
      `${OLD}${CUT}.`,
      `${NEW}5 (1d6 + 2) Slashing damage.`,
      `${NEW}Hit: ${CUT}.`,
      `${OLD}The target takes ${CUT}.`,
      `_Melee Weapon Attack:_ +4 to hit, reach 5 ft., one target. **Hit:** ${CUT}.`,
      'Melee Weapon\r\nAttack:\u00a0+4 to hit, reach 5\nft., one target. Hit: 5 (1d6\n+ 2) slash-\ning damage.',
      `Melee or Ranged Attack Roll: +4 (with Advantage in mud), reach 5 ft. or range 20/60 ft. ${CUT}.`,
      `Melee Weapon Attack: +4 to hit, reach 5 ft., one target. ${CUT}.`,
      '+4 to hit, 1d6+2 slashing',
    ];
    expectFigures(lines.map((line) => [line, '1d20+4 | 1d6+2 slashing']));
  });

  it('has signed numbers, flat damage, and parts of several types', () => {
    expectFigures([
      ['Melee Attack Roll: −1, reach 5 ft. 1 (1d4 – 1) Cold damage.', '1d20-1 | 1d4-1 cold'],
      [`${OLD}1 piercing damage plus 2 acid damage.`, '1d20+4 | 1 piercing + 2 acid'],
      [`${OLD}${CUT} and 3 (1d6) cold or fire damage.`, '1d20+4 | 1d6+2 slashing + 1d6 cold or fire'],
      [`${OLD}3 (1d6) acid, cold, or fire damage.`, '1d20+4 | 1d6'],
      [`${NEW}${CUT} plus 7 (2d6) damage of its mood's type.`, '1d20+4 | 1d6+2 slashing + 2d6'],
      [`${OLD}The target is stuck. The glue is immune to acid damage.`, '1d20+4'],
    ]);
  });

  it('keeps conditional damage apart from that of every hit', () => {
    const base = '1d20+4 | 1d6+2 slashing';
    expectFigures([
      [
        `${OLD}${CUT}, or 6 (1d8 + 2) slashing damage if used with two hands, plus 2 (1d4) fire damage.`,
        `${base} + 1d4 fire | or 1d8+2 slashing [Two-handed]`,
      ],
      [
        `${NEW}${CUT}—or 2 (1d4) Slashing damage if it is Bloodied—plus 2 (1d4) Acid damage.`,
        `${base} + 1d4 acid | or 1d4 slashing [If it is Bloodied]`,
      ],
      [`${OLD}${CUT} in melee or 2 (1d4) slashing damage at range.`, `${base} | or 1d4 slashing [At range]`],
      [
        `${OLD}${CUT} plus 1 fire damage, or 1d8 slashing damage plus 1 fire damage if it is cross.`,
        `${base} + 1 fire | or 1d8 slashing [If it is cross]`,
      ],
      [`${OLD}${CUT}, or 2 (1d4) fire damage.`, `${base} | or 1d4 fire [Instead]`],
      [`${NEW}${CUT}, plus 2 (1d4) Fire damage if it is dry.`, `${base} | plus 1d4 fire [If it is dry]`],
      [
        `${NEW}${CUT}, or 7 (2d6) Slashing damage if it moved 20+ feet straight toward it before the hit.`,
        `${base} | or 2d6 slashing [After a charge]`,
      ],
      [
        `${NEW}${CUT}. If it is wet, the target takes an extra 3 (1d6) Cold damage and shivers.`,
        `${base} | plus 1d6 cold [If it is wet]`,
      ],
      [`${OLD}${CUT}, and 3 (1d6) fire damage at the start of each of its turns.`, base],
      [`${OLD}${CUT}. While held, it takes 3 (1d6) acid damage at the start of each of its turns.`, base],
    ]);
    const long = named('Gnaw', `${OLD}${CUT} plus 1 fire damage if ${'very '.repeat(30)}dry.`);
    expect(long.extras[0].name).toMatch(/^If (very ){10}very…$/);
  });

  it('has the save that a hit forces, with its own damage', () => {
    const rider = 'the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison damage';
    const base = '1d20+4 | 1d6+2 slashing';
    expectFigures([
      [
        `${OLD}${CUT}, and ${rider} on a failed save, or half as much damage on a successful one.`,
        `${base} | Constitution 11 half | 2d6 poison`,
      ],
      [`${OLD}${rider} on a failed save.`, '1d20+4 | Constitution 11 none | 2d6 poison'],
      [`${NEW}${CUT}. Wisdom Saving Throw: DC 9. Failure: It naps.`, `${base} | Wisdom 9 none`],
      [
        `${NEW}${CUT}. Whenever it rests, it has the following effect. Wisdom Saving Throw: DC 9. Failure: It naps.`,
        base,
      ],
      [`${OLD}${CUT}. Tickled, the toad must make a DC 9 Constitution saving throw or regurgitate it.`, base],
    ]);
  });

  it('stays text where any of it is unsure', () => {
    const lines = [
      `Melee Weapon Attack: +4 + PB to hit, reach 5 ft., one target. Hit: ${CUT}.`,
      `${OLD}5 (1d6 + PB) slashing damage.`,
      `${OLD}5 (ld6 + 2) slashing damage.`,
      `${OLD}5 (0d6) slashing damage.`,
      `${OLD}${CUT} plus its level in fire damage.`,
      `${OLD}${CUT} plus 3 (1d6) glitter damage.`,
      `${OLD}${CUT} plus 3 (1d6) fire damage, or 9 (2d8) slashing damage if enlarged.`,
      `${OLD}${CUT}, and 7 (2d6) poison damage on a failed DC 11 Constitution save.`,
      `${OLD}slashing damage equal to its age.`,
      `${OLD}${CUT}${' plus 1 fire damage'.repeat(6)}.`,
      `${OLD}${CUT}. Or: ${OLD}1 fire damage.`,
      'It casts spells (spell save DC 12, +4 to hit with spell attacks).',
    ];
    expectFigures(lines.map((line) => [line, 'text']));
    expect(named('Gnaw', lines[1]).text).toBe(lines[1]);
  });
});

describe('a printed 5e save', () => {
  it('has its ability, DC, damage and what a success does', () => {
    expectFigures([
      [
        `${SAVE}, taking 7 (2d6) fire damage plus 3 (1d6) cold damage on a failed save, or half as much damage on a successful one.`,
        '2d6 fire + 1d6 cold | Dexterity 13 half',
      ],
      [`${SAVE} or take 7 (2d6) fire damage. It then flies half its speed.`, '2d6 fire | Dexterity 13 none'],
      [`${SAVE} or fall and take 2 fire damage.`, '2 fire | Dexterity 13 none'],
      [
        `${SAVE}. On a failure, a target takes 7 (2d6) fire damage. If it succeeds, it takes half the fire damage.`,
        '2d6 fire | Dexterity 13 half',
      ],
      [
        'Wisdom Saving Throw: DC 21, one foe. Failure: 7 (2d6) Psychic damage, and the target takes a -2 penalty. Success: Half damage.',
        '2d6 psychic | Wisdom 21 half',
      ],
      ['DC 12 Dex save, 2d6 fire, half on a success', '2d6 fire | Dexterity 12 half'],
      [
        `${SAVE} or sink. It takes 3 (1d6) cold damage at the start of each of its turns.`,
        'Dexterity 13 none',
      ],
      [`${SAVE} or take 3 (1d6) cold damage at the start of each of its turns.`, 'Dexterity 13 none'],
      [
        'Wisdom Saving Throw: DC 9. Failure: If it is tired, it naps. Otherwise, the target takes 3 (1d6) Psychic damage.',
        'plus 1d6 psychic [Otherwise] | Wisdom 9 none',
      ],
    ]);
  });

  it('is the first of several only if that one deals damage', () => {
    const [burn, nap] = [
      `${SAVE} or take 7 (2d6) fire damage.`,
      'It must make a DC 9 Wisdom saving throw or nap.',
    ];
    expectFigures([
      [`${burn} ${nap}`, '2d6 fire | Dexterity 13 none'],
      [`${nap} ${burn}`, 'text'],
    ]);
  });

  it('stays text where the ability, the DC or the damage is unsure', () => {
    const lines = [
      'It must make a DC 13 Strength or Dexterity saving throw or take 7 (2d6) fire damage.',
      'Wisdom Saving Throw: DC 10 + its age. Failure: 7 (2d6) Fire damage.',
      `${SAVE} or take 7 (2d6 + PB) fire damage.`,
      `${SAVE}. The slow are burnt for 7 (2d6) fire damage.`,
      `${SAVE} or take fire damage equal to its age.`,
      'It must make a DC 130 Wisdom saving throw or nap.',
    ];
    expectFigures(lines.map((line) => [line, 'text']));
  });
});

describe('the name of a printed action', () => {
  it('is the lead of a whole line', () => {
    const nameAndText = (line) => [read(line).name, read(line).text];
    expect(nameAndText(`***Gnaw.*** ${OLD}${CUT}.`)).toEqual(['Gnaw', `${OLD}${CUT}.`]);
    expect(nameAndText('- Sulk (10 ft. Only). It sulks.\nA lot.')).toEqual([
      'Sulk (10 ft. Only)',
      'It sulks.\nA lot.',
    ]);
    expect(nameAndText('Charge! It runs.')).toEqual(['Charge!', 'It runs.']);
    expect(nameAndText('Gnaw +4, 1d6 fire')).toEqual(['Gnaw', '+4, 1d6 fire']);
    expect(nameAndText(`${NEW}${CUT}.`)).toEqual(['Melee Attack Roll', `${NEW}${CUT}.`]);
    expect(nameAndText('Keen Nose')).toEqual(['Keen Nose', '']);
    expect(nameAndText('It has 3 heads and no manners at all.')).toEqual([
      'It has 3 heads',
      'It has 3 heads and no manners at all.',
    ]);
    expect([read('').name, read('', 'dnd5e', 'trait').name]).toEqual(['Action', 'Trait']);
  });

  it('gives its uses and cost', () => {
    const limitsOf = (printed, section = 'legendary') => {
      const { name, uses, cost } = read(`${printed}. It does.`, 'dnd5e', section);
      return [name, uses && Object.values(uses).join(' '), cost].filter(Boolean).join(' | ');
    };
    expect(limitsOf('Spit (Recharge 5–6)')).toBe('Spit | 1 recharge 5');
    expect(limitsOf('Spit (Recharge 6; Toad Form Only)')).toBe('Spit (Toad Form Only) | 1 recharge 6');
    expect(limitsOf('Spit (3/Day)')).toBe('Spit | 3 day');
    expect(limitsOf('Spit (Recharges after a Short or Long Rest)')).toBe('Spit | 1 rest');
    expect(limitsOf('Spit (Recharges after a Long Rest)')).toBe('Spit | 1 day');
    expect(limitsOf('Spit (Costs 2 Actions, 2/Day)')).toBe('Spit | 2 day | 2');
    expect(limitsOf('Spit (Costs 1 Action)')).toBe('Spit');
    for (const kept of ['Spit (1/Turn)', 'Spit (0/Day)', 'Spit (Recharge 4-5)', 'Spit (Costs 2 Actions)'])
      expect(limitsOf(kept, 'action')).toBe(kept);
    expect(named('Luck (3/Day, or 4/Day in Lair).', 'It is lucky.', 'trait')).toEqual({
      section: 'trait',
      name: 'Luck',
      text: 'It is lucky. (4/Day in Lair)',
      uses: { count: 3, per: 'day' },
    });
  });
});

describe('a printed action of another ruleset', () => {
  const expectLines = (ruleset, cases) => {
    for (const [line, expected] of cases)
      expect(`${read(line, ruleset).name}: ${figuresOf(read(line, ruleset))}`)
        .withContext(line)
        .toBe(expected);
  };

  it('is read in D6', () => {
    expectLines('d6', [
      ['Blaster 4D+2, damage 5D', 'Blaster: 4D+2 | 5D'],
      ['Heavy blaster: 4D + 2 (5D+1 stun damage)', 'Heavy blaster: 4D+2 | 5D+1'],
      ['Claws 4D damage 5D', 'Claws: 4D | 5D'],
      ['Claws. Brawling 4D, STR+1D damage', 'Claws: 4D'],
      ['Grenade (5D damage)', 'Grenade: 5D'],
      ['Grenade: damage 5D', 'Grenade: 5D'],
      ['Hide. It gains +1D to sneak.', 'Hide: text'],
      ['Pistol (4D)', 'Pistol (4D): text'],
      ['Blaster 99D', 'Blaster: text'],
    ]);
    expect(figuresOf(read('Armour: 2D', 'd6', 'trait'))).toBe('text');
  });

  it('is read in Rolemaster', () => {
    expectLines('rolemaster', [
      ['Bite +55', 'Bite: d100!+55'],
      ['55 OB medium bite', 'Medium bite: d100!+55'],
      ['Short bow, OB -10', 'Short bow: d100!-10'],
      ['Bite: 55MBi', 'Bite: d100!+55'],
      ['Claw 40', 'Claw: d100!+40'],
      ['Frenzy. +30 to OB while wounded.', 'Frenzy: text'],
      ['Arms. Bite 55 OB or claw 40 OB.', 'Arms: text'],
      ['Howl. It carries 300 feet.', 'Howl: text'],
    ]);
  });

  it('is text in a ruleset that has no patterns', () => {
    expectLines('unknown', [[`Gnaw. ${OLD}${CUT}.`, 'Gnaw: text']]);
  });
});

describe('an action that names another', () => {
  const own = [
    named('Tail', `${OLD}${CUT}.`),
    named('Claws (Cat Form Only)', `${NEW}1 Fire damage.`),
    named('Glare', `${SAVE} or blush.`),
    named('Spit (Recharge 6)', `${SAVE} or blush.`),
  ];
  const borrowed = (text, section = 'legendary') =>
    withBorrowedFigures([...own, named('Swipe (Costs 2 Actions)', text, section)]).at(-1);

  it('gets its figures, and keeps its own name, text and cost', () => {
    const text = 'The newt makes a tail attack.';
    expect(borrowed(text)).toEqual({ ...own[0], section: 'legendary', name: 'Swipe', text, cost: 2 });
    expect(figuresOf(borrowed('It hops, and it makes one Claw attack.', 'bonus'))).toBe('1d20+4 | 1 fire');
    expect(figuresOf(borrowed('It makes one attack with its tail.'))).toBe('1d20+4 | 1d6+2 slashing');
    expect(figuresOf(borrowed('It uses its Glare.'))).toBe('Dexterity 13 none');
  });

  it('stays text with a choice, several attacks, or limited uses', () => {
    for (const text of [
      'It makes one Tail or Claw attack.',
      'It makes one tail attack, or uses its Glare.',
      'It makes one tail attack and one claw attack.',
      'It makes two Tail attacks.',
      'It uses Spit.',
      'It naps.',
    ])
      expect(figuresOf(borrowed(text)))
        .withContext(text)
        .toBe('text');
    expect(figuresOf(borrowed('It makes one Tail attack.', 'action'))).toBe('text');
  });
});

describe('any printed line', () => {
  const PIECES = [
    OLD,
    NEW,
    CUT,
    SAVE,
    ' plus ',
    ', or ',
    ' or take ',
    ' if ',
    '. ',
    '\n',
    '(',
    ')',
    '(3/Day)',
  ].concat([
    '(Costs 2 Actions)',
    '999d999',
    '4D+2',
    ' damage ',
    '+55',
    ' OB',
    '9',
    ' ',
    '*',
    'a',
    '\0',
    '😀',
  ]);

  it('gives an action that a creature can have, unchanged', () => {
    const text = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string())).map((all) => all.join(''));
    for (const ruleset of ['dnd5e', 'd6', 'rolemaster']) {
      const { gm } = seatTable(ruleset);
      const { state } = gm;
      const line = fc.record({
        section: fc.constantFrom(...SECTIONS),
        name: fc.option(text, { nil: undefined }),
        text,
      });
      fc.assert(
        fc.property(line, (each) => {
          const action = parseAction(ruleset, each);
          expect(checkedAction(state, creatureAction.parse(action))).toEqual(action);
        }),
        { numRuns: 400 },
      );
      const huge = parseAction(ruleset, {
        section: 'action',
        name: 'n'.repeat(999),
        text: 't'.repeat(99_999),
      });
      expect(gm.attempt(createCreature({ name: 'Newt', actions: [huge] })).ok).toBeTrue();
    }
  });

  it('is read quickly, however long and repetitive', () => {
    const started = performance.now();
    for (const ruleset of ['dnd5e', 'd6', 'rolemaster'])
      for (const piece of PIECES)
        for (const lead of ['', OLD, `${OLD}${CUT}`, SAVE])
          withBorrowedFigures([read(lead + piece.repeat(100_000), ruleset, 'legendary')]);
    expect(performance.now() - started).toBeLessThan(10_000);
  });
});
