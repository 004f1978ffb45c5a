import { FEWEST_TO_JUDGE, type DieRecord } from '../../../domain/campaign/rolls/dice-statistics.js';

const HEADLINES: Record<DieRecord['verdict'], string> = {
  'too-few': 'Too early to say.',
  ordinary: 'Not cursed.',
  low: 'A cold streak.',
  high: 'A hot streak.',
  'very-low': 'It looks like a curse.',
  'very-high': 'It looks like a blessing.',
};

export function verdictWords({
  sides,
  count,
  mean,
  fairMean,
  margin,
  verdict,
}: DieRecord): [headline: string, sentence: string] {
  const facts = `${count} ${count === 1 ? 'roll' : 'rolls'} of the d${sides} averaged ${mean.toFixed(2)}`;
  if (verdict === 'too-few')
    return [
      HEADLINES[verdict],
      `${facts}, against a fair ${fairMean}. It takes ${FEWEST_TO_JUDGE} to judge.`,
    ];
  const usual = `fair dice average ${(fairMean - margin).toFixed(2)} to ${(fairMean + margin).toFixed(2)} in 19 of 20 such runs`;
  const rarity = verdict.startsWith('very') ? ' They stray this far less than once in 1,000.' : '';
  return [HEADLINES[verdict], `${facts}; ${usual}.${rarity}`];
}
