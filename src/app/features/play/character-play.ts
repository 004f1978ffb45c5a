import { computed, type Signal } from '@angular/core';
import { withoutSecrets } from '../../../domain/campaign/encounter/model/layers.js';
import { currentEncounter } from '../../../domain/campaign/encounter/queries/current-encounter.js';
import { labelsOf } from '../../../domain/campaign/encounter/queries/labels.js';
import { placeInFight, situationOf } from '../../../domain/campaign/encounter/queries/situation.js';
import { characterStatusOf } from '../../../domain/campaign/encounter/queries/status.js';
import {
  hasAimedSkills,
  targetChipsOf,
  targetsAmong,
} from '../../../domain/campaign/encounter/queries/target-chips.js';
import { chipsOf } from '../../../domain/campaign/modifiers/chips.js';
import { resourcesOf } from '../../../domain/campaign/resources/resource-queries.js';
import { chipsFor } from '../../../domain/campaign/rolls/complete-request.js';
import type { Campaign } from '../../../domain/campaign/roster/campaign-kind.js';
import { rulesetOf } from '../../../domain/campaign/roster/campaign-queries.js';
import { readFormula } from '../../../domain/campaign/sheet/formula.js';
import type { SkillGroup } from '../../../domain/campaign/sheet/skill-group-kind.js';
import type { Skill } from '../../../domain/campaign/sheet/skill-kind.js';
import type { Command } from '../../../domain/changes/command.js';
import { andThen, type Result } from '../../../domain/result.js';
import { adjustRoll } from '../../../domain/rulesets/adjust.js';
import { effectiveExpression, withModifiers } from '../../../domain/rulesets/modifiers.js';
import type { CampaignSession, StoredAction } from '../../data/session/campaign-session.js';

/** One character as it is in play: its health, chips and resources, and what its skills would roll now. */
export class CharacterPlay {
  private readonly state = computed(() => this.session.state());

  readonly ruleset = computed(() => rulesetOf(this.state()));
  readonly name = computed(() => this.state().get('character', this.id)?.name ?? '');
  readonly status = computed(() => characterStatusOf(this.state(), this.id));
  readonly situation = computed(() => situationOf(this.state(), this.id));
  private readonly place = computed(() => {
    const whole = currentEncounter(this.state());
    return placeInFight(whole && (this.session.isGm() ? whole : withoutSecrets(whole)), this.id);
  });
  readonly aiming = computed(() => this.session.roller.aimingOf(this.id));
  /** The names of the chosen targets. Absent unless the character is in a fight and has something to aim. */
  readonly targets = computed(() => {
    const place = this.place();
    if (!place || !hasAimedSkills(this.state(), this.id)) return undefined;
    const labels = labelsOf(this.state(), place.encounter);
    return targetsAmong(place.order, this.aiming().targets).map(({ id }) => labels.get(id) as string);
  });
  readonly chips = computed(() => {
    const place = this.place();
    return [
      ...chipsOf(this.state(), this.situation()),
      ...(place ? targetChipsOf(this.state(), place.encounter, this.aiming()) : []),
    ];
  });
  readonly resources = computed(() => resourcesOf(this.state(), this.id));

  /** Gives a skill's dice with the chips and adjustments that apply. Each is worked out only once it is drawn. */
  readonly diceNow: Signal<(skill: Skill | SkillGroup) => string> = computed(() => {
    const [state, chips, adjustments] = [this.state(), this.chips(), this.session.roller.adjustments()];
    const isPlain = !chips.some(({ on }) => on) && Object.keys(adjustments).length === 0;
    const workOut = (skill: Skill | SkillGroup): string => {
      const read = andThen(readFormula(this.session.campaign() as Campaign, skill.formula), (each) =>
        adjustRoll(each, adjustments),
      );
      const modified = andThen(read, (definition) =>
        withModifiers(definition, chipsFor(state, { definition, skill }, chips)),
      );
      const dice = andThen(modified, effectiveExpression);
      return dice.ok ? dice.value : dice.error.code === 'no-dice-left' ? 'no dice' : skill.formula.expression;
    };
    const known = new Map<string, string>();
    return (skill) => {
      // A critical range is the one part of a saved expression that a row spells differently.
      if (isPlain && !skill.formula.expression.includes('cs')) return skill.formula.expression;
      if (!known.has(skill.id)) known.set(skill.id, workOut(skill));
      return known.get(skill.id) as string;
    };
  });

  constructor(
    readonly session: CampaignSession,
    readonly id: string,
  ) {}

  run(command: Command): Promise<Result<StoredAction>> {
    return this.session.run(command);
  }
}
