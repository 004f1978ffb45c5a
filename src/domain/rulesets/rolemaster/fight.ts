import type { FightRules } from '../fight-rules.js';
import { attacks } from './attacks.js';

export const fight: FightRules = {
  initiativeDice: '2d10',
  initiativeRollType: 'initiative',
  healthName: 'Hits',
  defenceName: 'AT and DB',
  attacks,
  challengeName: 'Level',
  conditions: [
    ...['Stunned', 'Unable to parry', 'Must parry'].map((name) => ({ name, stacks: true })),
    ...['Prone', 'Unconscious'].map((name) => ({ name })),
  ],
  counters: [
    { key: 'bleeding', name: 'Bleeding', max: 99, hurtsEachRound: true },
    {
      key: 'penalty',
      name: 'Wound penalty',
      max: 200,
      step: 5,
      modifierAt: (value) => ({ value: `-${value}`, kinds: ['check', 'attack'] }),
    },
    {
      key: 'parry',
      name: 'Parry',
      max: 300,
      step: 5,
      isChoice: true,
      addsToDefence: true,
      modifierAt: (value) => ({ value: `-${value}`, kinds: ['attack'] }),
    },
  ],
};
