import { fail, ok, type Failure } from '../result.js';
import {
  combatantNotFound,
  findCombatant,
  type Effect,
  type Encounter,
  type Transition,
  type VacatedPlace,
} from './encounter.js';

export type EffectKey = Pick<Effect, 'id' | 'target'>;

/** The target is part of the key, so the right to edit one combatant's effects cannot affect another's. */
export function isSameEffect(a: EffectKey, b: EffectKey): boolean {
  return a.id === b.id && a.target === b.target;
}

export function isLive(effect: Effect): boolean {
  return effect.ends?.passedIn === undefined;
}

export function effectsOn({ effects = [] }: Encounter, target: string): Effect[] {
  return effects.filter((effect) => effect.target === target && isLive(effect));
}

export function addEffect(encounter: Encounter, effect: Effect): Transition {
  if (!findCombatant(encounter, effect.target)) return combatantNotFound();
  const others = (encounter.effects ?? []).filter((each) => !isSameEffect(each, effect));
  return ok({
    encounter: { ...encounter, effects: [...others, effect] },
    events: [{ type: 'EffectAdded', effect }],
  });
}

function effectNotFound(): Failure {
  return fail('effect-not-found', 'That effect has already gone.');
}

export function removeEffect(encounter: Encounter, key: EffectKey): Transition {
  const { effects = [] } = encounter;
  const effect = effects.find((each) => isSameEffect(each, key));
  if (!effect) return effectNotFound();
  return ok({
    encounter: { ...encounter, effects: effects.filter((each) => each !== effect) },
    events: [{ type: 'EffectRemoved', effect }],
  });
}

/** Extends an effect by `rounds`. An effect that has already ended restarts for the added rounds. */
export function extended(effect: Effect, rounds: number): Effect {
  if (!effect.ends) return effect;
  const { passedIn, round, turns = 0, ...ending } = effect.ends;
  return { ...effect, ends: { ...ending, round: (passedIn ?? round) + rounds, turns: turns + rounds } };
}

export function extendEffect(encounter: Encounter, key: EffectKey, rounds: number): Transition {
  const effects = (encounter.effects ?? []).map((each) =>
    isSameEffect(each, key) ? extended(each, rounds) : each,
  );
  const effect = effects.find((each) => isSameEffect(each, key));
  if (!effect) return effectNotFound();
  return ok({ encounter: { ...encounter, effects }, events: [{ type: 'EffectExtended', effect, rounds }] });
}

export function placeVacatedBy({ combatants }: Encounter, id: string): VacatedPlace {
  const index = combatants.findIndex((each) => each.id === id);
  return { initiative: combatants[index]?.initiative, before: combatants[index + 1]?.id };
}

/** Drops the effects on a removed combatant. Effects timed by its turn move to the place that it vacated. */
export function withoutEffectsOf(encounter: Encounter, removedId: string): Encounter {
  if (!encounter.effects) return encounter;
  const vacated = placeVacatedBy(encounter, removedId);
  const effects = encounter.effects
    .filter(({ target }) => target !== removedId)
    .map((effect) => {
      const { ends } = effect;
      const isTimedByRemoved =
        ends?.anchor === removedId ||
        (ends?.vacated?.before === removedId && ends.vacated.initiative === vacated.initiative);
      return isTimedByRemoved ? { ...effect, ends: { ...ends, vacated } } : effect;
    });
  return { ...encounter, effects };
}
