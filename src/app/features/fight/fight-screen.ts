import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import type { Command } from '../../../domain/campaign/command.js';
import {
  addNamedCombatant,
  addParty,
  createEncounter,
  endEncounter,
  nextTurn,
  previousTurn,
  startFight,
} from '../../../domain/campaign/commands/encounter.js';
import { charactersOutside, currentEncounter } from '../../../domain/campaign/queries.js';
import { turnOrderOf } from '../../../domain/campaign/turn-order.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { NameSheet, type NameRequest } from '../../ui/name-sheet.js';
import { Notices } from '../../ui/notices.js';
import { ignoreSecondTap } from '../../ui/second-tap.js';
import { CombatantRow } from './combatant-row.js';
import { CombatantSheet } from './combatant-sheet.js';

@Component({
  selector: 'ts-fight-screen',
  imports: [CombatantRow, CombatantSheet, Icon, NameSheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './fight-screen.html',
  styleUrl: './fight-screen.css',
})
export class FightScreen {
  readonly session = input.required<CampaignSession>();

  private readonly notices = inject(Notices);

  protected readonly commands = { addParty, nextTurn, previousTurn };
  protected readonly encounter = computed(() => currentEncounter(this.session().state()));
  protected readonly naming = signal<NameRequest | undefined>(undefined);
  protected readonly selectedId = signal<string | undefined>(undefined);

  protected readonly order = computed(() => {
    const encounter = this.encounter();
    return encounter && turnOrderOf(this.session().state(), encounter, this.session().me());
  });

  protected readonly selected = computed(() =>
    this.order()?.places.find(({ id }) => id === this.selectedId()),
  );

  protected readonly partyIsMissing = computed(() => {
    const encounter = this.encounter();
    return !!encounter && charactersOutside(this.session().state(), encounter).length > 0;
  });

  protected async run(command: Command): Promise<void> {
    this.notices.check(await this.session().run(command));
  }

  protected start(encounterId: string): Promise<void> {
    ignoreSecondTap();
    return this.run(startFight(encounterId));
  }

  protected create(): Promise<void> {
    // Undoing the end of the last one now would leave two running.
    this.notices.dismiss();
    return this.run(createEncounter(`Encounter ${this.session().state().list('encounter').length + 1}`));
  }

  protected add(encounterId: string): void {
    this.naming.set({
      heading: 'Add a combatant',
      confirm: 'Add',
      save: (name) => this.session().run(addNamedCombatant(encounterId, name)),
    });
  }

  protected async end(encounterId: string): Promise<void> {
    this.notices.offerUndo(await this.session().run(endEncounter(encounterId)), 'The encounter has ended.');
  }
}
