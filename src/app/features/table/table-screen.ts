import { ChangeDetectionStrategy, Component, computed, inject, input, signal } from '@angular/core';
import {
  allowNegativeModifiers,
  renameCampaign,
  renameMember,
} from '../../../domain/campaign/commands/roster.js';
import type { Member } from '../../../domain/campaign/entities.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { toggleTheme } from '../../device/theme.js';
import { Icon } from '../../ui/icon.js';
import { NameSheet, type NameRequest } from '../../ui/name-sheet.js';
import { Notices } from '../../ui/notices.js';
import { InviteCard } from './invite-card.js';

@Component({
  selector: 'ts-table-screen',
  imports: [Icon, InviteCard, NameSheet],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './table-screen.html',
  styles: `
    :host {
      display: flex;
      flex-direction: column;
      gap: 12px;
      padding: 12px;
    }
    li {
      min-height: var(--target);
      gap: 12px;
      overflow-wrap: anywhere;
    }
    li span span {
      display: block;
    }
    .settings {
      flex-wrap: wrap;
    }
    .settings .button {
      flex: 1 1 auto;
    }
  `,
})
export class TableScreen {
  readonly session = input.required<CampaignSession>();

  private readonly notices = inject(Notices);

  protected readonly naming = signal<NameRequest | undefined>(undefined);
  protected readonly toggleTheme = toggleTheme;

  protected readonly people = computed(() => {
    const state = this.session().state();
    const characters = state.list('character');
    return state.list('member').map((member) => {
      const names = characters.filter(({ owner }) => owner === member.id).map(({ name }) => name);
      return { member, plays: [...(member.role === 'gm' ? ['Game master'] : []), ...names].join(' · ') };
    });
  });

  protected renameSelf({ id, name: initial }: Member): void {
    this.naming.set({
      heading: 'Your name',
      confirm: 'Save',
      initial,
      save: (name) => this.session().run(renameMember(id, name)),
    });
  }

  protected renameCampaign(): void {
    const initial = this.session().campaign()?.name;
    this.naming.set({
      heading: 'Rename campaign',
      confirm: 'Save',
      initial,
      save: (name) => this.session().run(renameCampaign(name)),
    });
  }

  protected async setHouseRule(box: HTMLInputElement): Promise<void> {
    const { checked } = box;
    if (!this.notices.check(await this.session().run(allowNegativeModifiers(checked))))
      box.checked = !checked;
  }
}
