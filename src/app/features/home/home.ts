import { ChangeDetectionStrategy, Component, effect, inject, signal } from '@angular/core';
import { RouterLink } from '@angular/router';
import { rulesetWithId } from '../../../domain/rulesets/registry.js';
import { Campaigns, type CampaignSummary } from '../../data/campaigns/campaigns.js';
import { vibrate } from '../../device/haptics.js';
import { toggleTheme } from '../../device/theme.js';
import { lastBackupWords } from '../../ui/backup-words.js';
import { DieFace } from '../../ui/die-face.js';
import { Icon } from '../../ui/icon.js';
import { InstallOffer } from '../../ui/install-offer.js';
import { LatestRoll } from '../../ui/latest-roll.js';
import { Notices } from '../../ui/notices.js';
import { spokenRoll } from '../../ui/roll-words.js';
import { NewCampaignModal } from './new-campaign-modal.js';
import { QuickDice } from './quick-dice.js';
import { RemoveModal } from './remove-modal.js';
import { SampleButtons } from './sample-buttons.js';

@Component({
  selector: 'ts-home',
  imports: [
    RouterLink,
    DieFace,
    Icon,
    InstallOffer,
    NewCampaignModal,
    RemoveModal,
    LatestRoll,
    SampleButtons,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './home.html',
})
export class Home {
  protected readonly dice = inject(QuickDice);
  private readonly notices = inject(Notices);

  protected readonly quickDice = [4, 6, 8, 10, 12, 20, 100].map((sides) => ({ sides, face: sides }));
  protected readonly campaigns = signal<readonly CampaignSummary[] | undefined>(undefined);
  protected readonly creating = signal(false);
  protected readonly removing = signal<CampaignSummary | undefined>(undefined);
  protected readonly toggleTheme = toggleTheme;

  constructor() {
    const campaigns = inject(Campaigns);
    effect((onCleanup) => {
      let isLatest = true;
      campaigns.removals();
      void campaigns.list().then((listed) => isLatest && this.campaigns.set(listed));
      onCleanup(() => (isLatest = false));
    });
  }

  protected describe({ campaign, host, detached, lastBackup }: CampaignSummary): string {
    const shared = host === location.host ? 'Shared' : `Shared on ${host}`;
    const where = detached ? 'No longer shared' : host ? shared : 'Only on this device';
    return [rulesetWithId(campaign?.ruleset)?.name, where, (detached || !host) && lastBackupWords(lastBackup)]
      .filter(Boolean)
      .join(' · ');
  }

  protected roll(sides: number): void {
    const rolled = this.dice.roll(`d${sides}`);
    if (!this.notices.check(rolled)) return;
    vibrate(false);
    this.notices.announce(spokenRoll(rolled.value));
  }
}
