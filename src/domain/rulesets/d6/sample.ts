import type { Sample, SampleResource } from '../sample.js';

const POINTS: SampleResource[] = [
  { name: 'Character Points', maximum: null, left: 5, refills: [] },
  { name: 'Fate Points', maximum: null, left: 1, refills: [] },
];

export const sample: Sample = {
  name: 'Last Tug to Pallas',
  characters: [
    {
      name: 'Juno Okafor',
      defence: '13',
      groups: {
        Combat: { Initiative: '3D+1', Shooting: '5D', Dodge: '4D+1', Soak: '2D+2' },
        Ship: { Piloting: '6D+1', Navigation: '4D+2', Sensors: '4D' },
        People: { Bluff: '4D+2', Command: '3D+2', Haggling: '4D' },
        Wits: { Search: '3D+1', Sneak: '3D', Willpower: '3D+2' },
      },
      favourites: ['Shooting', 'Dodge', 'Piloting'],
      details: { Shooting: { damage: ['4D', ''] } },
      resources: POINTS,
      modifiers: [{ name: 'Aimed', value: '+1D', kinds: ['attack'], isOnce: true }],
    },
    {
      name: 'Big Tomasz',
      defence: '10',
      groups: {
        Combat: { Initiative: '2D+1', Brawling: '5D+2', Dodge: '3D', Soak: '4D' },
        Ship: { Repair: '6D', Demolitions: '4D+1', Spacewalk: '4D' },
        Body: { Climbing: '4D', Lifting: '5D+1', Stamina: '5D' },
        Wits: { Search: '2D+2', Willpower: '3D' },
      },
      favourites: ['Brawling', 'Soak', 'Repair'],
      details: { Brawling: { damage: ['5D', ''] } },
      resources: POINTS,
    },
    {
      name: 'Doctor Sefa',
      defence: '11',
      groups: {
        Combat: { Initiative: '3D+2', Shooting: '3D', Dodge: '3D+2', Soak: '2D' },
        Learning: { Medicine: '6D+2', Computers: '5D', Languages: '4D+1' },
        People: { Persuasion: '4D+2', Bluff: '3D' },
        Wits: { Search: '5D', Sneak: '3D+1', Willpower: '4D' },
      },
      favourites: ['Medicine', 'Computers', 'Search'],
      details: { Shooting: { damage: ['3D+2', 'stun'] } },
      resources: POINTS,
    },
    {
      name: 'Purser Quill',
      npc: true,
      defence: '12',
      groups: { Tricks: { Initiative: '4D', Bluff: '6D', Forgery: '5D+2', Shooting: '3D+1', Sneak: '4D+2' } },
      favourites: [],
    },
  ],
  bestiary: [
    {
      name: 'Wreck thief',
      defence: '10',
      initiative: '2D+2',
      notes: 'Wants the cargo, and gives up when wounded.',
      soak: '2D+1',
      skills: {},
      actions: ['Rivet gun 3D+2, damage 4D'],
    },
    {
      name: 'Loader robot',
      hitPoints: 34,
      defence: '7',
      initiative: '1D+2',
      notes: 'Takes people for crates. Its off switch is on its back.',
      soak: '5D',
      skills: {},
      actions: ['Grab 4D, damage 5D+1'],
    },
    {
      name: 'Hull leech',
      defence: '14',
      initiative: '4D',
      notes: 'Waits in the air duct, and goes for whatever has a battery.',
      soak: '1D+2',
      skills: { Sneak: '5D' },
      actions: ['Bite 4D+1, damage 3D'],
    },
  ],
  running: {
    title: 'Boarders in the hold',
    foes: [
      { name: 'Wreck thief', count: 2 },
      { name: 'Hull leech', hidden: true },
    ],
    initiatives: {
      'Juno Okafor': 16,
      'Wreck thief': 12,
      'Doctor Sefa': 11,
      'Hull leech': 9,
      'Big Tomasz': 6,
    },
    harm: [
      { name: 'Wreck thief', counters: { wounds: 2 } },
      { name: 'Doctor Sefa', effect: 'In cover' },
    ],
  },
  prepared: {
    title: 'Dock nine wakes up',
    foes: [{ name: 'Loader robot', count: 2 }, { name: 'Wreck thief' }],
  },
};
