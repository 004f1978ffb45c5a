import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  inject,
  input,
  signal,
  untracked,
} from '@angular/core';
import { Router, RouterLink, RouterLinkActive, RouterOutlet } from '@angular/router';
import { isTurnOf } from '../../../domain/campaign/queries.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { WideScreen } from '../../device/wide-screen.js';
import { Icon } from '../../ui/icon.js';
import { LogPane } from './log-pane.js';
import { RollTicker } from './roll-ticker.js';
import { SyncChip } from './sync-chip.js';

const TABS = [
  { path: 'roll', name: 'Roll', icon: 'dice' },
  { path: 'log', name: 'Log', icon: 'log' },
  { path: 'fight', name: 'Fight', icon: 'fight' },
  { path: 'table', name: 'Table', icon: 'people' },
] as const;

/** What surrounds every screen of a campaign: its name and status above, tabs below, the log beside. */
@Component({
  selector: 'ts-campaign-frame',
  imports: [RouterLink, RouterLinkActive, RouterOutlet, Icon, LogPane, RollTicker, SyncChip],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './campaign-frame.html',
  styleUrl: './campaign-frame.css',
})
export class CampaignFrame {
  readonly session = input.required<CampaignSession>();

  protected readonly isWide = inject(WideScreen).isWide;
  protected readonly onLogTab = signal(false);
  protected readonly tabs = computed(() => TABS.filter(({ path }) => path !== 'log' || !this.isWide()));
  protected readonly isMyTurn = computed(() => isTurnOf(this.session().state(), this.session().me().id));

  constructor() {
    const router = inject(Router);
    effect((onCleanup) => {
      const { sync } = this.session();
      untracked(() => sync.setOnScreen(true));
      onCleanup(() => sync.setOnScreen(false));
    });
    effect(() => {
      // A wide screen shows the log beside every tab.
      if (this.isWide() && this.onLogTab())
        void router.navigate(['/campaign', this.session().id, 'roll'], { replaceUrl: true });
    });
  }

  protected activated(screen: unknown): void {
    this.onLogTab.set(screen instanceof LogPane);
  }
}
