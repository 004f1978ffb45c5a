import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import { nameCombatant, writeNotes } from '../../../../domain/campaign/encounter/commands/combatants.js';
import { affect } from '../../../../domain/campaign/encounter/commands/vitals.js';
import type { CampaignEncounter } from '../../../../domain/campaign/encounter/model/layers.js';
import {
  characterOf,
  initiativeSkillOf,
  notesIn,
} from '../../../../domain/campaign/encounter/queries/stats.js';
import type { CombatantView } from '../../../../domain/campaign/encounter/queries/turn-order.js';
import type { Command } from '../../../../domain/changes/command.js';
import { Modal } from '../../../ui/modal.js';
import { TextField } from '../../../ui/text-field.js';
import { FightModal } from './fight-modal.js';

type Edits = Partial<Record<'name' | 'defence' | 'initiative' | 'notes', string>>;

@Component({
  selector: 'ts-stats-modal',
  imports: [Modal, TextField],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let who = combatant();
    @let problem = submission.problem();
    <ts-modal [heading]="who.label" (closed)="closed.emit()">
      <form class="stack" novalidate (submit)="$event.preventDefault(); save()">
        @if (!who.characterId) {
          <ts-text-field
            label="Name"
            field="name"
            kind="name"
            [problem]="problem"
            [value]="edits().name ?? who.name"
            (valueChange)="edit({ name: $event })"
          />
        }
        <ts-text-field
          field="defence"
          [label]="fight().rules().defenceName"
          [problem]="problem"
          [value]="edits().defence ?? who.vitals?.defence ?? ''"
          (valueChange)="edit({ defence: $event })"
        />
        @if (initiativeSkill(); as skill) {
          <p class="muted small">
            Initiative is rolled with the skill {{ skill.name }} ({{ skill.formula.expression }}).
          </p>
        } @else {
          <ts-text-field
            label="Initiative roll"
            field="initiative"
            [placeholder]="fight().rules().initiativeDice"
            [problem]="problem"
            [value]="edits().initiative ?? who.vitals?.initiative ?? ''"
            (valueChange)="edit({ initiative: $event })"
          />
        }
        @if (fight().isGm()) {
          <ts-text-field
            label="Notes, for GMs only"
            field="notes"
            kind="notes"
            [problem]="problem"
            [value]="edits().notes ?? notes()"
            (valueChange)="edit({ notes: $event })"
          />
        }
        <p class="error" role="alert">{{ problem?.field ? '' : problem?.message }}</p>
        <button class="button primary" type="submit">Save</button>
      </form>
    </ts-modal>
  `,
})
export class StatsModal extends FightModal {
  readonly combatant = input.required<CombatantView>();

  private readonly encounter = computed(() => this.fight().encounter() as CampaignEncounter);

  /** Only edited fields are saved, so that the others cannot overwrite another device's edits. */
  protected readonly edits = signal<Edits>({});
  protected readonly notes = computed(() =>
    notesIn(this.fight().state(), this.encounter(), this.combatant()),
  );

  protected readonly initiativeSkill = computed(() => {
    const character = characterOf(this.fight().state(), this.encounter(), this.combatant());
    return character && initiativeSkillOf(this.fight().state(), character.id);
  });

  protected edit(edits: Edits): void {
    this.edits.update((earlier) => ({ ...earlier, ...edits }));
  }

  protected save(): Promise<void> {
    const { name, notes, ...stats } = this.edits();
    const [id, combatant] = [this.fight().id(), this.combatant().id];
    const commands: (Command | false)[] = [
      name !== undefined && nameCombatant(id, combatant, name),
      notes !== undefined && writeNotes(id, combatant, notes),
      Object.keys(stats).length > 0 && affect(id, new Map([[combatant, { op: 'describe', ...stats }]])),
    ];
    return this.finish((context) => commands.flatMap((command) => (command ? command(context) : [])));
  }
}
