import { computed, linkedSignal, signal, untracked, type Signal } from '@angular/core';
import { actionRollRequest } from '../../../../domain/campaign/encounter/commands/action-requests.js';
import { skillRollRequest } from '../../../../domain/campaign/encounter/commands/roll-requests.js';
import { detailsOf, type CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
import {
  abilitiesIn,
  actionsIn,
  legendaryActionsOf,
  saveRollOf,
  type CombatantAction,
} from '../../../../domain/campaign/encounter/queries/combatant-actions.js';
import {
  placeInFight,
  situationOf,
  type PlaceInFight,
} from '../../../../domain/campaign/encounter/queries/situation.js';
import {
  characterOf,
  creatureOf,
  notesIn,
  skillsIn,
  type NamedRoll,
} from '../../../../domain/campaign/encounter/queries/stats.js';
import {
  monsterChipsOf,
  targetChipsOf,
  targetsAmong,
} from '../../../../domain/campaign/encounter/queries/target-chips.js';
import { switchChip } from '../../../../domain/campaign/modifiers/chip-commands.js';
import { chipsOf, type Chip } from '../../../../domain/campaign/modifiers/chips.js';
import { damageAfter } from '../../../../domain/campaign/rolls/follow-up.js';
import type { LoggedRoll } from '../../../../domain/campaign/rolls/logged-roll.js';
import type { RollRequest, Visibility } from '../../../../domain/campaign/rolls/roll-request.js';
import { rulesetOf } from '../../../../domain/campaign/roster/campaign-queries.js';
import type { CampaignState } from '../../../../domain/changes/campaign-state.js';
import type { Command } from '../../../../domain/changes/command.js';
import { ResultError, unwrap, type Problem } from '../../../../domain/result.js';
import { adjustRoll } from '../../../../domain/rulesets/adjust.js';
import type { RollKind } from '../../../../domain/rulesets/play-rules.js';
import type { Settings } from '../../../../domain/rulesets/ruleset.js';
import type { Combatant } from '../../../../domain/turn-order/encounter.js';
import { Queue } from '../../../data/storage/queue.js';
import { readPreference, writePreference } from '../../../device/preference.js';
import type { FightController } from '../controller/fight-controller.js';

const AVERAGE = 'average-damage';

/** What one combatant's stat block shows and rolls, with the choices for its next roll. */
export class CombatantRolls {
  private readonly state = computed(() => this.fight.state());
  private readonly place = computed(() => placeInFight(this.fight.encounter(), this.id));
  private readonly roller = computed(() => this.fight.session().roller);

  readonly ruleset = computed(() => rulesetOf(this.state()));
  readonly creature = this.read(creatureOf, undefined);
  readonly character = this.read(characterOf, undefined);
  readonly actions = this.read(actionsIn, []);
  readonly legendary = this.read(legendaryActionsOf, undefined);
  readonly abilities = this.read(abilitiesIn, []);
  readonly notes = this.read(notesIn, '');
  readonly soak = this.read((...at) => this.ruleset().fight.attacks.soak && saveRollOf(...at), undefined);
  /** Empty for a party character, who rolls from their own sheet. */
  readonly skills = this.read((state, encounter, combatant) => {
    const shown = new Set(this.actions().map(({ key }) => key));
    return combatant.characterId
      ? []
      : skillsIn(state, encounter, combatant).filter(({ id }) => !shown.has(id));
  }, []);

  /** This combatant and the others of its creature that can still act. */
  readonly group = this.read((_, encounter, { id }) => {
    const { creature } = detailsOf(encounter, id);
    return this.fight
      .combatants()
      .filter((each) => creature && !each.defeated && detailsOf(encounter, each.id).creature === creature);
  }, []);

  readonly aiming = computed(() => this.roller().aimingOf(this.id));
  readonly target = computed(() => {
    const place = this.place();
    return place && targetsAmong(place.order, this.aiming().targets)[0]?.id;
  });
  readonly chips = computed((): Chip[] => {
    const [state, place, character] = [this.state(), this.place(), this.character()];
    if (!place) return [];
    const own = character
      ? chipsOf(state, situationOf(state, character.id))
      : monsterChipsOf(state, place, this.aiming().chips);
    return [
      ...own.filter(({ isChoice }) => !isChoice),
      ...targetChipsOf(state, place.encounter, this.aiming()),
    ];
  });

  /** For the next tap only, such as advantage. */
  readonly adjustments = signal<Settings>({});
  readonly offersAverage = computed(
    () => this.ruleset().fight.attacks.hasAverageDamage === true && !this.character(),
  );
  readonly isAverage = signal(readPreference(AVERAGE) === 'true');
  /** A party character rolls in public unless the GM says otherwise, and a monster in private. */
  readonly isPublic = linkedSignal(() => untracked(this.place)?.combatant.characterId !== undefined);
  /** The rolls of the latest tap. */
  readonly results = signal<readonly LoggedRoll[]>([]);
  readonly problem = signal<Problem | undefined>(undefined);
  private readonly taps = new Queue();

  constructor(
    private readonly fight: FightController,
    readonly id: string,
  ) {}

  private read<T>(
    query: (state: CampaignState, encounter: CampaignEncounter, combatant: Combatant) => T,
    otherwise: T,
  ): Signal<T> {
    return computed(() => {
      const place = this.place();
      return place ? query(this.state(), place.encounter, place.combatant) : otherwise;
    });
  }

  aimAt(id: string): void {
    this.roller().aim(this.id, { targets: id === this.target() ? [] : [id] });
  }

  toggleAverage(): void {
    this.isAverage.update((isOn) => !isOn);
    writePreference(AVERAGE, `${this.isAverage()}`);
  }

  toggleChip(chip: Chip): unknown {
    const character = this.character();
    return character && !chip.isTargets
      ? this.run(switchChip(character.id, chip, !chip.on))
      : this.roller().switchChip(this.id, chip);
  }

  async run(command: Command): Promise<void> {
    const done = await this.fight.session().run(command);
    this.problem.set(done.ok ? undefined : done.error);
  }

  rollSkill(skill: NamedRoll, kind?: RollKind): Promise<void> {
    return this.tap(async ({ encounter, combatant }, adjustments) => {
      const request = unwrap(skillRollRequest(this.state(), encounter, combatant, skill, this.visibility()));
      const definition = unwrap(adjustRoll(request.definition, adjustments));
      await this.roll({ ...request, ...(kind && { kind }), definition, aiming: this.aiming() });
    });
  }

  /** Rolls an action for each attacker: to hit and then its damage. `targets` replaces the remembered target. */
  rollAction(
    action: CombatantAction,
    extras: readonly string[],
    attackers: readonly string[],
    targets?: readonly string[],
  ): Promise<void> {
    return this.tap(async ({ encounter }, adjustments) => {
      const aiming = { ...this.aiming(), ...(targets && { targets }) };
      const choices = {
        aiming,
        extras,
        adjustments,
        visibility: this.visibility(),
        isAverage: this.offersAverage() && this.isAverage(),
      };
      for (const attacker of attackers.flatMap((id) => this.fight.combatant(id) ?? [])) {
        const first = await this.roll(
          unwrap(actionRollRequest(this.state(), encounter, attacker, action, choices)),
        );
        if (!first) return;
        // Nobody should have to roll real dice for the damage of a miss.
        const isMiss = this.fight.proposals
          .open()
          .some(({ roll, state }) => roll.id === first.id && state === 'miss');
        if (isMiss && first.record.source === 'entered') continue;
        if (
          action.roll &&
          action.damage &&
          !(await this.roll({
            ...damageAfter(this.state(), first, action, choices),
            encounter: encounter.id,
          }))
        )
          return;
      }
    });
  }

  private visibility(): Visibility {
    return this.isPublic() ? 'public' : 'private';
  }

  private tap(work: (place: PlaceInFight, adjustments: Settings) => Promise<void>): Promise<void> {
    const adjustments = this.adjustments();
    this.adjustments.set({});
    return this.taps.run(async () => {
      const place = this.place();
      this.results.set([]);
      try {
        if (place) await work(place, adjustments);
        this.problem.set(undefined);
      } catch (error) {
        if (!(error instanceof ResultError)) throw error;
        this.problem.set(error.failure.error);
      }
    });
  }

  private async roll(request: RollRequest): Promise<LoggedRoll | undefined> {
    const roll = unwrap(await this.roller().rollAsGiven(request));
    if (roll) this.results.update((rolls) => [...rolls, roll]);
    return roll;
  }
}
