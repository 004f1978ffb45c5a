import { ChangeDetectionStrategy, Component, input, signal } from '@angular/core';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { BestiaryDialogs } from '../../features/bestiary/bestiary-dialogs.js';
import { FightScreen } from '../../features/fight/fight-screen.js';

@Component({
  selector: 'ts-fight-tab',
  imports: [BestiaryDialogs, FightScreen],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    <ts-fight-screen
      [session]="session()"
      [encounter]="encounter()"
      [damage]="damage()"
      (bestiaryOpened)="showsBestiary.set(true)"
    />
    @if (showsBestiary()) {
      <ts-bestiary-dialogs [session]="session()" (closed)="showsBestiary.set(false)" />
    }
  `,
})
export class FightTab {
  readonly session = input.required<CampaignSession>();
  readonly encounter = input<string>();
  readonly damage = input<string>();

  protected readonly showsBestiary = signal(false);
}
