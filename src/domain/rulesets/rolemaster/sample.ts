import type { Sample } from '../sample.js';

export const sample: Sample = {
  name: 'Winter at Harrow Pass',
  characters: [
    {
      name: 'Edda Stonecroft',
      hitPoints: 84,
      defence: '14 / 25',
      groups: {
        Combat: {
          Initiative: '2d10+6',
          Broadsword: '88',
          Spear: '61',
          'Shield bash': '45',
          Critical: 'd100+0',
        },
        Athletics: { Climb: '42', Ride: '55', Swim: '-15' },
        Awareness: { Perception: '38', 'Sense ambush': '30' },
        Social: { Lead: '57', Trade: '12' },
        Subterfuge: { Stalk: '-10' },
      },
      favourites: ['Broadsword', 'Critical', 'Perception'],
      modifiers: [{ name: 'Flank', value: '+15', kinds: ['attack'] }],
    },
    {
      name: 'Corvin Ash',
      hitPoints: 58,
      defence: '6 / 35',
      groups: {
        Combat: { Initiative: '2d10+11', Longbow: '79', Knife: '52', Critical: 'd100+0' },
        Athletics: { Climb: '66', Ride: '40', Swim: '35' },
        Awareness: { Perception: '71', Track: '74', 'Sense ambush': '48' },
        Subterfuge: { Stalk: '68', Hide: '63', 'Pick locks': '27' },
      },
      favourites: ['Longbow', 'Critical', 'Track'],
    },
    {
      name: 'Maelis the Grey',
      hitPoints: 37,
      defence: '2 / 15',
      groups: {
        Combat: { Initiative: '2d10+3', Staff: '28', 'Frost dart': '64', Critical: 'd100+0' },
        Lore: { Runes: '82', Herbs: '59', History: '70', 'First aid': '46' },
        Awareness: { Perception: '44' },
        Athletics: { Climb: '5', Ride: '20' },
        Social: { Persuade: '51', Trade: '33' },
      },
      favourites: ['Frost dart', 'Critical', 'Runes'],
      details: { 'Frost dart': { costs: 'Power points' } },
      resources: [{ name: 'Power points', maximum: 12, refills: [{ when: 'long-rest', amount: 'all' }] }],
    },
    {
      name: 'Tollkeeper Brusk',
      npc: true,
      hitPoints: 66,
      defence: '9 / 20',
      groups: { Tricks: { Initiative: '2d10+5', Mace: '70', Lie: '77', Perception: '49' } },
      favourites: [],
    },
  ],
  bestiary: [
    {
      name: 'Pass brigand',
      hitPoints: 46,
      hitDice: '4d10+24',
      defence: '7 / 15',
      initiative: '+4',
      notes: 'Cold and hungry. Would rather have the mules than a fight.',
      skills: { Axe: '54', Sling: '41', Perception: '25' },
    },
    {
      name: 'Rime hound',
      hitPoints: 62,
      hitDice: '6d10+29',
      defence: '4 / 35',
      initiative: '+12',
      notes: 'White on white. It circles round to whoever stands last.',
      skills: { Bite: '63', Stalk: '72', Track: '85' },
    },
    {
      name: 'Cairn giant',
      hitPoints: 190,
      defence: '11 / 10',
      initiative: '-4',
      notes: 'Goes back to sleep if its stones are put back.',
      skills: { Fist: '105', 'Thrown rock': '68' },
    },
  ],
  running: {
    title: 'Trouble at the toll bridge',
    foes: [
      { name: 'Pass brigand', count: 2 },
      { name: 'Rime hound', hidden: true },
    ],
    initiatives: {
      'Edda Stonecroft': 23,
      'Corvin Ash': 20,
      'Pass brigand': 15,
      'Rime hound': 14,
      'Maelis the Grey': 9,
    },
    harm: [
      { name: 'Pass brigand', damage: 25, counters: { bleeding: 2 } },
      { name: 'Corvin Ash', damage: 9, effect: 'Prone' },
    ],
  },
  prepared: { title: 'The cairn stirs', foes: [{ name: 'Cairn giant' }, { name: 'Rime hound', count: 2 }] },
};
