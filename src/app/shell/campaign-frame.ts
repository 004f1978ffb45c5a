import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  inject,
  input,
  signal,
  untracked,
} from '@angular/core';
import { ActivatedRoute, Router, RouterLink, RouterOutlet } from '@angular/router';
import { isTurnOf } from '../../domain/campaign/encounter/queries/current-encounter.js';
import { currentCall } from '../../domain/campaign/rolls/call-queries.js';
import { jointTotalOf } from '../../domain/campaign/rolls/roll-record.js';
import { undoRoll } from '../../domain/campaign/rolls/strike-commands.js';
import { publicCharacters } from '../../domain/campaign/sheet/sheet-queries.js';
import { lockedInitiative } from '../../domain/campaign/workflows/log-roll.js';
import type { CampaignSession } from '../data/session/campaign-session.js';
import { vibrate } from '../device/haptics.js';
import { WideScreen } from '../device/wide-screen.js';
import { CallAnswers } from '../features/calls/call-answers.js';
import { CallBar } from '../features/calls/call-bar.js';
import { CallForm } from '../features/calls/call-form.js';
import { LogPane } from '../features/log/log-pane.js';
import { RollTicker } from '../features/log/roll-ticker.js';
import { FacesModal } from '../features/roll/faces-modal.js';
import { NoServerNotice } from '../features/transfer/no-server-notice.js';
import { Icon } from '../ui/icon.js';
import { NotLoaded } from '../ui/not-loaded.js';
import { Notices } from '../ui/notices.js';
import { spendingText, spokenRoll, totalText } from '../ui/roll-words.js';
import { GmPrompts } from './gm-prompts.js';
import { leaveWhenRemoved } from './leave-when-removed.js';
import { preloadDeferredParts } from './preload-deferred.js';
import { SyncChip } from './sync-status/sync-chip.js';
import { UpdateNeeded } from './update-needed.js';

const TABS = [
  { path: 'roll', name: 'Roll', icon: 'dice' },
  { path: 'log', name: 'Log', icon: 'log' },
  { path: 'fight', name: 'Fight', icon: 'fight' },
  { path: 'table', name: 'Table', icon: 'people' },
] as const;

const RECEIVED_IS_HIDDEN =
  'The server is back. What you received from others is hidden until their devices have synced too.';

/** The layout around a campaign's screens: name and status above, tabs below, and the log beside. */
@Component({
  selector: 'ts-campaign-frame',
  imports: [
    RouterLink,
    RouterOutlet,
    CallAnswers,
    CallBar,
    CallForm,
    FacesModal,
    GmPrompts,
    Icon,
    LogPane,
    NoServerNotice,
    NotLoaded,
    RollTicker,
    SyncChip,
    UpdateNeeded,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  templateUrl: './campaign-frame.html',
})
export class CampaignFrame {
  readonly session = input.required<CampaignSession>();

  protected readonly isWide = inject(WideScreen).isWide;
  private readonly route = inject(ActivatedRoute);
  protected readonly openTab = signal<string | undefined>(undefined);
  protected readonly isRunningFight = computed(() => this.openTab() === 'fight' && this.session().isGm());
  protected readonly calling = signal<'new' | 'answers' | undefined>(undefined);
  protected readonly hasCall = computed(() => currentCall(this.session().state()) !== undefined);
  protected readonly isCutOff = computed(
    () => !this.session().isGm() && ['offline', 'failed'].includes(this.session().sync.status().state),
  );
  protected readonly hasCharacters = computed(() => publicCharacters(this.session().state()).length > 0);
  protected readonly entering = computed(() =>
    [this.session().roller.entering()].filter((request) => request !== undefined),
  );
  protected readonly tabs = computed(() => TABS.filter(({ path }) => path !== 'log' || !this.isWide()));
  protected readonly isMyTurn = computed(
    () => !this.session().isGm() && isTurnOf(this.session().state(), this.session().me().id),
  );

  constructor() {
    const [router, notices] = [inject(Router), inject(Notices)];
    const opened = Date.now();
    effect(() => {
      const roll = this.session().roller.latest();
      if (!roll || roll.record.at < opened) return;
      const { record } = roll;
      vibrate(record.marks.length > 0);
      // Only the Roll tab shows `LatestRoll`, so other screens get a notice unless they show the result.
      const isSeen = untracked(this.openTab) === 'roll' || this.session().roller.isLatestShown;
      untracked(() => {
        const session = this.session();
        const standing = lockedInitiative(session.state(), record) ?? jointTotalOf(record);
        const kept = `Initiative stays at ${totalText(standing)}. To change it, tap it on the Fight tab.`;
        if (isSeen) notices.announce(spokenRoll(record));
        if (standing !== jointTotalOf(record)) notices.tell(isSeen ? kept : `${spokenRoll(record)}. ${kept}`);
        else if (record.spent)
          notices.tell(`${isSeen ? '' : `${spokenRoll(record)}. `}${spendingText(session.state(), record)}`, {
            undo: () => session.run(undoRoll(roll)),
          });
        else if (!isSeen) notices.tell(spokenRoll(record));
      });
    });
    effect(() => {
      if (this.session().lastDrop() >= opened) untracked(() => notices.tell(RECEIVED_IS_HIDDEN));
    });
    afterNextRender(() => void preloadDeferredParts());
    leaveWhenRemoved(this.session);
    effect(() => this.isMyTurn() && vibrate(true));
    effect(() => {
      // A wide screen shows the log beside every tab.
      if (this.isWide() && this.openTab() === 'log')
        void router.navigate(['/campaign', this.session().id, 'roll'], { replaceUrl: true });
    });
  }

  protected activated(): void {
    this.openTab.set(this.route.snapshot.firstChild?.routeConfig?.path);
  }
}
