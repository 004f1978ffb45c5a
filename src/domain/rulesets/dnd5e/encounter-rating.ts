import type { EncounterRating } from '../fight-rules.js';

const FRACTIONS = new Map([
  ['0', 10],
  ['1/8', 25],
  ['1/4', 50],
  ['1/2', 100],
]);

/** The experience for challenge ratings 1 to 30. */
const EXPERIENCE = [
  200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10000, 11500, 13000, 15000, 18000,
  20000, 22000, 25000, 33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
];

/** For one character of each level from 1 to 20: the experience from which an encounter has this difficulty. */
const THRESHOLDS_2014 = {
  Easy: [
    25, 50, 75, 125, 250, 300, 350, 450, 550, 600, 800, 1000, 1100, 1250, 1400, 1600, 2000, 2100, 2400, 2800,
  ],
  Medium: [
    50, 100, 150, 250, 500, 600, 750, 900, 1100, 1200, 1600, 2000, 2200, 2500, 2800, 3200, 3900, 4200, 4900,
    5700,
  ],
  Hard: [
    75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900, 2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300,
    8500,
  ],
  Deadly: [
    100, 200, 400, 500, 1100, 1400, 1700, 2100, 2400, 2800, 3600, 4500, 5100, 5700, 6400, 7200, 8800, 9500,
    10900, 12700,
  ],
};

/** For one character of each level from 1 to 20: the experience up to which an encounter has this difficulty. */
const BUDGETS_2024 = {
  Low: [
    50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600, 1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500,
    6400,
  ],
  Moderate: [
    75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300, 2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700,
    10700, 13200,
  ],
  High: [
    100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100, 4100, 4700, 5400, 6200, 7800, 9800, 11700, 14200,
    17200, 22000,
  ],
};

const MULTIPLIERS = [0.5, 1, 1.5, 2, 2.5, 3, 4, 5];

/** Each of these numbers of creatures moves an encounter on to the next multiplier. */
const GROUP_SIZES = [1, 2, 3, 7, 11, 15];

function experienceFor(challenge = ''): number | undefined {
  const fraction = { '0.125': '1/8', '0.25': '1/4', '0.5': '1/2', '⅛': '1/8', '¼': '1/4', '½': '1/2' }[
    challenge
  ];
  return FRACTIONS.get(fraction ?? challenge) ?? EXPERIENCE[Number(challenge) - 1];
}

export function rateEncounter(
  challenges: readonly (string | undefined)[],
  levels: readonly number[],
  edition: string,
): EncounterRating {
  const rated = challenges.flatMap((challenge) => experienceFor(challenge) ?? []);
  const experience = rated.reduce((sum, each) => sum + each, 0);
  const steps = Object.entries(edition === '2024' ? BUDGETS_2024 : THRESHOLDS_2014).map(
    ([name, byLevel]) => ({
      name,
      experience: levels.reduce((sum, level) => sum + (byLevel[level - 1] ?? 0), 0),
    }),
  );
  const figures = { experience, steps, unrated: challenges.length - rated.length };
  if (edition === '2024') {
    const difficulty = steps.find((step) => experience <= step.experience)?.name ?? 'Above high';
    return { ...figures, adjusted: experience, difficulty };
  }
  const forParty = levels.length < 3 ? 1 : levels.length > 5 ? -1 : 0;
  const multiplier = MULTIPLIERS[GROUP_SIZES.filter((size) => rated.length >= size).length + forParty] ?? 1;
  const adjusted = Math.floor(experience * multiplier);
  return {
    ...figures,
    adjusted,
    difficulty: steps.findLast((step) => adjusted >= step.experience)?.name ?? 'Trivial',
  };
}
