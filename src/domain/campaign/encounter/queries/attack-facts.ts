import type { CampaignState } from '../../../changes/campaign-state.js';
import type { AttackFacts, Harm } from '../../../rulesets/attack-rules.js';
import { changeVitals, countOf, DEATH_SAVES, hitPointsOf } from '../../../vitals.js';
import type { RollRecord } from '../../rolls/roll-kind.js';
import { jointTotalOf } from '../../rolls/roll-record.js';
import { rulesetOf } from '../../roster/campaign-queries.js';
import { labelledTypeOf } from '../../sheet/labelled-type.js';
import { withDeathSaves } from '../../sheet/vitals-commands.js';
import type { CampaignEncounter } from '../model/layers.js';
import { actionsIn, type CombatantAction } from './combatant-actions.js';
import { placeInFight, type PlaceInFight } from './situation.js';
import { creatureOf, vitalsIn } from './stats.js';
import { shownDefence } from './status.js';
import { conditionsOn } from './target-chips.js';

type RollFacts = Pick<AttackFacts, 'toHit' | 'isCritical' | 'damage' | 'save'>;

export function factsOfRoll(state: CampaignState, record: RollRecord): RollFacts {
  const { aim, followUp, marks, save, damage, definition } = record;
  const { play } = rulesetOf(state);
  const total = jointTotalOf(record);
  const toHit = aim?.isAttack ? (followUp?.hit ?? { total, marks }) : undefined;
  const parts =
    damage && !followUp?.before
      ? damage
      : [{ type: labelledTypeOf(play, definition.expression), amount: total }];
  return {
    toHit,
    isCritical: toHit !== undefined && (toHit.marks.includes('crit') || aim?.isCritical === true),
    damage: followUp?.hit || !(toHit ?? aim?.hasNoDamage) ? parts : undefined,
    save: !toHit && play.saveAbilities.includes(save?.ability ?? '') ? save : undefined,
  };
}

export function factsOfTarget(
  state: CampaignState,
  place: PlaceInFight,
  ability = '',
): Pick<AttackFacts, 'defence' | 'resistances' | 'woundLevel' | 'failsFor'> {
  const { encounter, combatant } = place;
  const rules = rulesetOf(state).fight;
  const vitals = vitalsIn(state, encounter, combatant);
  return {
    defence: shownDefence(vitals, rules),
    resistances: creatureOf(state, encounter, combatant)?.resistances ?? [],
    woundLevel: countOf(vitals, rules.counters.find(({ levels }) => levels)?.key ?? ''),
    failsFor: conditionsOn(state, place).find(({ failsSaves }) => failsSaves?.includes(ability))?.name,
  };
}

export function actionRolled(
  state: CampaignState,
  encounter: CampaignEncounter,
  { character, skill, definition }: RollRecord,
): CombatantAction | undefined {
  const attacker = placeInFight(encounter, character?.id ?? '')?.combatant;
  return (
    attacker &&
    actionsIn(state, encounter, attacker).find(({ key, name, section }) =>
      skill ? key === skill.id : name === definition.label && section !== 'trait',
    )
  );
}

export function consequenceOf(
  state: CampaignState,
  { encounter, combatant }: PlaceInFight,
  { damage: amount, isCritical }: Harm = {},
): 'drops to 0' | 'dies' | undefined {
  if (!amount) return undefined;
  const before = vitalsIn(state, encounter, combatant);
  const change = {
    op: 'damage',
    amount,
    failures: Number(isCritical === true && hitPointsOf(before) === 0),
  } as const;
  const after = changeVitals(
    before,
    combatant.characterId ? withDeathSaves(state, change, before) : { op: 'damage', amount },
  );
  if (after.failures === DEATH_SAVES && before.failures < DEATH_SAVES) return 'dies';
  return hitPointsOf(after) === 0 && hitPointsOf(before) !== 0 ? 'drops to 0' : undefined;
}
