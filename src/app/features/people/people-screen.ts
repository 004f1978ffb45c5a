import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  input,
  linkedSignal,
  resource,
} from '@angular/core';
import { RouterLink } from '@angular/router';
import { setRules, type CampaignRules } from '../../../domain/campaign/roster/campaign-commands.js';
import { Campaigns } from '../../data/campaigns/campaigns.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { toggleTheme } from '../../device/theme.js';
import { DataLocation } from '../../ui/data-location.js';
import { Icon } from '../../ui/icon.js';
import { InstallOffer } from '../../ui/install-offer.js';
import { MenuModal } from '../../ui/menu-modal.js';
import { Modal } from '../../ui/modal.js';
import { NameModal } from '../../ui/name-modal.js';
import { Notices } from '../../ui/notices.js';
import { RulesFields } from '../../ui/rules-fields.js';
import { InviteCard } from './invite-card.js';
import { LinkView } from './link-view.js';
import { PeopleActions } from './people-actions.js';
import { RemovalModal } from './removal-modal.js';
import { TokenCard } from './token-card.js';

@Component({
  selector: 'ts-people-screen',
  imports: [
    RulesFields,
    DataLocation,
    RemovalModal,
    Icon,
    InstallOffer,
    InviteCard,
    LinkView,
    MenuModal,
    NameModal,
    RouterLink,
    Modal,
    TokenCard,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'cards' },
  templateUrl: './people-screen.html',
})
export class PeopleScreen {
  readonly session = input.required<CampaignSession>();

  private readonly notices = inject(Notices);

  private readonly campaigns = inject(Campaigns);

  protected readonly lastBackup = resource({
    params: this.session,
    loader: ({ params }) => this.campaigns.lastBackup(params.id),
  });
  protected readonly toggleTheme = toggleTheme;
  protected readonly actions = computed(() => new PeopleActions(this.session(), this.notices));
  protected readonly open = computed(() =>
    [this.actions().dialog()].filter((dialog) => dialog !== undefined),
  );

  protected readonly people = computed(() => {
    const { state, me, isGm } = this.session();
    const characters = state().list('character');
    const members = state()
      .list('member')
      .filter(({ removed }) => isGm() || !removed);
    return members.map((member) => {
      const devices = this.actions().devicesOf(member).length;
      const facts = [
        member.removed && 'Removed',
        member.id === me().id && 'You',
        member.role === 'gm' ? 'Game master' : 'Player',
        ...characters.filter(({ owner }) => owner === member.id).map(({ name }) => name),
        devices > 1 && `${devices} devices`,
      ];
      return { member, facts: facts.filter(Boolean).join(' · '), hasMenu: isGm() || member.id === me().id };
    });
  });

  /** Shows a change at once, and takes it back if it could not be saved. */
  protected readonly rules = linkedSignal((): CampaignRules => this.session().campaign() ?? {});

  protected async setRules(changed: CampaignRules): Promise<void> {
    this.rules.update((rules) => ({ ...rules, ...changed }));
    if (!this.notices.check(await this.session().run(setRules(changed))))
      this.rules.set(this.session().campaign() ?? {});
  }
}
