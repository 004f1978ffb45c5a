import type { Sample, SampleResource } from '../sample.js';

const slots = (maximum: number): SampleResource => ({
  name: 'Slots',
  maximum,
  refills: [{ when: 'long-rest', amount: 'all' }],
});
const HIT_DICE: SampleResource = {
  name: 'Hit dice',
  maximum: 3,
  refills: [{ when: 'long-rest', amount: 'half' }],
};
const BLESS = { name: 'Bless', value: '+1d4', kinds: ['attack', 'save'] } as const;

export const sample: Sample = {
  name: 'The Drowned Bell',
  characters: [
    {
      name: 'Brannoch Vey',
      hitPoints: 31,
      defence: '18',
      groups: {
        Combat: {
          Initiative: '+1',
          Longsword: '+5',
          Javelin: '+5',
          'Hit die': '1d10+2',
        },
        Skills: { Athletics: '+5', Insight: '+1', Intimidation: '+2', Perception: '+3', Stealth: '+1' },
        Saves: {
          'Strength save': '+5',
          'Dexterity save': '+1',
          'Constitution save': '+4',
          'Wisdom save': '+1',
        },
      },
      favourites: ['Longsword', 'Javelin', 'Perception'],
      details: {
        Longsword: {
          damage: ['1d8+3', 'slashing'],
          extra: { name: 'Smite', expression: '2d8', type: 'radiant', costs: 'Slots' },
        },
        Javelin: { damage: ['1d6+3', 'piercing'] },
        'Hit die': { costs: 'Hit dice' },
      },
      resources: [slots(3), HIT_DICE],
      modifiers: [BLESS],
    },
    {
      name: 'Pim Underbough',
      hitPoints: 21,
      defence: '15',
      groups: {
        Combat: { Initiative: '+4', Shortbow: '+6', 'Hit die': '1d8+1' },
        Skills: {
          Acrobatics: '+6',
          Deception: '+3',
          Insight: '+1',
          Perception: '+3',
          'Sleight of Hand': '+8',
          Stealth: '+8',
        },
        Saves: {
          'Strength save': '+0',
          'Dexterity save': '+6',
          'Constitution save': '+1',
          'Wisdom save': '+1',
        },
      },
      favourites: ['Shortbow', 'Sleight of Hand', 'Stealth'],
      details: {
        Shortbow: {
          damage: ['1d6+4', 'piercing'],
          extra: { name: 'Sneak Attack', expression: '2d6', type: 'piercing' },
        },
        'Hit die': { costs: 'Hit dice' },
      },
      resources: [HIT_DICE],
      modifiers: [BLESS, { name: 'Guidance', value: '+1d4', kinds: ['check'], isOnce: true }],
    },
    {
      name: 'Sister Ilvane',
      hitPoints: 24,
      defence: '14',
      groups: {
        Combat: { Initiative: '+0', 'Spell attack': '+5', 'Lantern flare': '2d8', 'Mending prayer': '1d8+3' },
        Skills: {
          History: '+3',
          Insight: '+5',
          Medicine: '+5',
          Perception: '+3',
          Religion: '+3',
          Stealth: '+0',
        },
        Saves: {
          'Strength save': '+1',
          'Dexterity save': '+0',
          'Constitution save': '+2',
          'Wisdom save': '+5',
        },
      },
      favourites: ['Spell attack', 'Lantern flare', 'Mending prayer'],
      details: {
        'Spell attack': { damage: ['1d10', 'fire'] },
        'Lantern flare': {
          save: { ability: 'Dexterity', difficulty: 13, onSuccess: 'half' },
          costs: 'Slots',
        },
        'Mending prayer': { costs: 'Slots' },
      },
      resources: [slots(4)],
    },
    {
      name: 'Ferryman Osk',
      npc: true,
      hitPoints: 19,
      defence: '11',
      groups: { Tricks: { Initiative: '+1', Boathook: '+4', Deception: '+6' } },
      details: { Boathook: { damage: ['1d6+2', 'piercing'] } },
      favourites: [],
    },
  ],
  bestiary: [
    {
      name: 'Reed lurker',
      hitPoints: 12,
      hitDice: '3d6+2',
      defence: '13',
      initiative: '+2',
      notes: 'Drags the fallen towards the water, and flees from fire.',
      challenge: '1/4',
      abilities: { Strength: 12, Dexterity: 14, Constitution: 11, Intelligence: 6, Wisdom: 11, Charisma: 6 },
      skills: { Stealth: '+5' },
      actions: ['Claw. Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage.'],
    },
    {
      name: 'Lantern eel',
      hitPoints: 17,
      hitDice: '4d6+3',
      defence: '14',
      initiative: '+3',
      notes: 'Lies under the jetty until someone steps in the water.',
      challenge: '1/2',
      abilities: { Strength: 12, Dexterity: 16, Constitution: 12, Intelligence: 2, Wisdom: 12, Charisma: 4 },
      skills: {},
      actions: [
        'Bite. Melee Attack Roll: +5, reach 5 ft. Hit: 4 (1d8) piercing damage plus 2 (1d4) lightning damage.',
      ],
    },
    {
      name: 'Bell warden',
      hitPoints: 47,
      hitDice: '7d10+9',
      defence: '16',
      initiative: '+0',
      notes: 'Cannot leave the belfry. It stands still while the bell sounds.',
      challenge: '2',
      abilities: { Strength: 17, Dexterity: 10, Constitution: 13, Intelligence: 5, Wisdom: 16, Charisma: 8 },
      skills: {},
      actions: [
        'Clapper. Melee Attack Roll: +6, reach 10 ft. Hit: 12 (2d8 + 3) bludgeoning damage.',
        'Toll (Recharge 5-6). Constitution Saving Throw: DC 13, everyone in the belfry. Failure: 10 (3d6) thunder damage. Success: Half damage.',
      ],
    },
  ],
  running: {
    title: 'Ambush on the jetty',
    foes: [
      { name: 'Reed lurker', count: 2 },
      { name: 'Lantern eel', hidden: true },
    ],
    initiatives: {
      'Brannoch Vey': 19,
      'Pim Underbough': 16,
      'Reed lurker': 13,
      'Lantern eel': 10,
      'Sister Ilvane': 7,
    },
    harm: [
      { name: 'Reed lurker', damage: 7 },
      { name: 'Sister Ilvane', damage: 5, effect: 'Concentrating' },
    ],
  },
  prepared: {
    title: 'The sunken belfry',
    foes: [{ name: 'Bell warden' }, { name: 'Reed lurker', count: 3 }],
  },
};
