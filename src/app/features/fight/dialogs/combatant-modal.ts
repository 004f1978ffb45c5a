import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import {
  dismissCombatant,
  markDefeated,
  setHidden,
} from '../../../../domain/campaign/encounter/commands/combatants.js';
import { endEffect } from '../../../../domain/campaign/encounter/commands/effects.js';
import { skillRollRequest } from '../../../../domain/campaign/encounter/commands/roll-requests.js';
import { affect } from '../../../../domain/campaign/encounter/commands/vitals.js';
import type { CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
import { notesIn, skillsIn, type NamedRoll } from '../../../../domain/campaign/encounter/queries/stats.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import { andThen, ok } from '../../../../domain/result.js';
import type { VitalsChange } from '../../../../domain/vitals.js';
import { Badges } from '../../../ui/badges.js';
import { CounterField } from '../../../ui/counter-field.js';
import { EffectList } from '../../../ui/effect-list.js';
import { Icon } from '../../../ui/icon.js';
import { Modal } from '../../../ui/modal.js';
import { outcomeBadges, subjectOf, totalText } from '../../../ui/roll-words.js';
import { FightModal } from './fight-modal.js';

/** One combatant's effects, counters, notes and skills. */
@Component({
  selector: 'ts-combatant-modal',
  imports: [Badges, CounterField, EffectList, Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './combatant-modal.html',
})
export class CombatantModal extends FightModal {
  readonly combatant = input.required<CombatantView>();

  private readonly opened = Date.now();
  private readonly encounter = computed(() => this.fight().encounter() as CampaignEncounter);

  protected readonly inPublic = signal(false);
  protected readonly notes = computed(() =>
    notesIn(this.fight().state(), this.encounter(), this.combatant()),
  );

  /** Empty for a party character, who rolls from their own sheet. */
  protected readonly skills = computed(() =>
    this.combatant().characterId ? [] : skillsIn(this.fight().state(), this.encounter(), this.combatant()),
  );

  protected readonly result = computed(() => {
    const record = this.fight().session().roller.latest()?.record;
    if (!record || record.at < this.opened) return undefined;
    return {
      ...record,
      shown: totalText(record.total),
      subject: subjectOf(record),
      badges: outcomeBadges(record),
    };
  });

  protected roll(skill: NamedRoll): Promise<void> {
    const visibility = this.inPublic() ? 'public' : 'private';
    const request = skillRollRequest(
      this.fight().state(),
      this.encounter(),
      this.combatant(),
      skill,
      visibility,
    );
    return this.submission.run(async () =>
      request.ok
        ? andThen(await this.fight().session().roller.roll(request.value), () => ok(undefined))
        : request,
    );
  }

  protected tally(change: VitalsChange): Promise<void> {
    return this.submission.step(
      this.fight()
        .session()
        .run(affect(this.fight().id(), new Map([[this.combatant().id, change]]))),
    );
  }

  protected endEffect(effect: string): Promise<void> {
    return this.run(endEffect(this.fight().id(), this.combatant().id, effect));
  }

  protected toggleDefeated(): Promise<void> {
    return this.finish(markDefeated(this.fight().id(), this.combatant().id, !this.combatant().defeated));
  }

  protected toggleHidden(): Promise<void> {
    const { id, hidden, label } = this.combatant();
    const fight = this.fight();
    return this.run(setHidden(fight.id(), [id], !hidden), () => {
      this.modal().close();
      const now = fight.combatant(id)?.label;
      if (now !== label) fight.notices.tell(`${label} is now ${now}, so that the players see no gap.`);
    });
  }

  protected remove(): Promise<unknown> {
    const { id, label } = this.combatant();
    this.modal().close();
    return this.fight().runWithUndo(dismissCombatant(this.fight().id(), id), `Removed ${label}.`);
  }
}
