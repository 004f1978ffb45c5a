import { totalOf, type AttackFacts, type AttackOutcome, type AttackRules } from '../attack-rules.js';
import { defensiveBonusPattern } from '../defensive-bonus.js';

export const attacks: AttackRules = {
  judge,
  criticalForm: [
    { label: 'Hits' },
    { label: 'Bleeding', counter: 'bleeding' },
    { label: 'Stun', condition: 'Stunned' },
    { label: 'No parry', condition: 'Unable to parry', startsAs: 'Stun' },
    { label: 'Must parry', condition: 'Must parry' },
    { label: 'Penalty', counter: 'penalty' },
  ],
  bonusStep: 10,
};

/** The attack tables belong to the publisher, so this works out only where to look in them. */
function judge({ toHit, damage, defence }: AttackFacts): AttackOutcome {
  const critical = damage ? `critical roll ${totalOf(damage)}` : '';
  if (!toHit) return { text: `has a ${critical}`, state: 'table', switches: [] };
  const found = defensiveBonusPattern(defence).exec(defence);
  const rest = found ? defence.slice(0, found.index) + defence.slice(found.index + found[0].length) : defence;
  const [armour] = /\d+/.exec(rest) ?? [];
  const bonus = Number(found?.[0] ?? 0);
  const figures = [
    found ? `${toHit.total} less DB ${bonus}` : 'DB not known',
    ...(toHit.marks.includes('open-ended-low') ? ['a low roll: check for a fumble'] : []),
  ];
  const text = `is ${toHit.total - bonus}${armour ? ` against AT ${armour}` : ''} (${figures.join(', ')})`;
  return { text: critical ? `${text}, ${critical}` : text, state: 'table', switches: [] };
}
