import {
  ChangeDetectionStrategy,
  Component,
  computed,
  effect,
  inject,
  input,
  output,
  untracked,
} from '@angular/core';
import { Router } from '@angular/router';
import { lacksInitiative } from '../../../domain/campaign/encounter/commands/initiative.js';
import type { CampaignEncounter } from '../../../domain/campaign/encounter/model/layers.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Queue } from '../../data/storage/queue.js';
import { keepAwake } from '../../device/wake-lock.js';
import { WideScreen } from '../../device/wide-screen.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { NumberedName } from '../../ui/numbered-name.js';
import { readWholeNumber } from '../../ui/whole-number.js';
import { BetweenFights } from './between-fights.js';
import { CombatantRow } from './combatant-row.js';
import { FightController } from './controller/fight-controller.js';
import { fightMenu, titleOf } from './controller/fight-menu.js';
import { FightDialogs } from './dialogs/fight-dialogs.js';
import { ratingText } from './dialogs/rating-modal.js';
import { FightControls } from './fight-controls.js';
import { ProposalSummary } from './proposals/proposal-summary.js';
import { CombatantButtons } from './stat-block/combatant-buttons.js';
import { StatBlockPanel } from './stat-block/stat-block.js';

@Component({
  selector: 'ts-fight-screen',
  imports: [
    ProposalSummary,
    CombatantButtons,
    StatBlockPanel,
    CombatantRow,
    FightControls,
    FightDialogs,
    Icon,
    NumberedName,
    BetweenFights,
  ],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.docked]': 'fight.docked()' },
  templateUrl: './fight-screen.html',
})
export class FightScreen {
  readonly session = input.required<CampaignSession>();
  /** Query parameters: the id of an encounter other than the current one, and a total to deal as damage. */
  readonly encounter = input<string>();
  readonly damage = input<string>();
  readonly bestiaryOpened = output();

  private readonly router = inject(Router);
  private readonly notices = inject(Notices);
  private readonly undoings = new Queue();

  protected readonly ratingText = ratingText;
  protected readonly titleOf = titleOf;
  protected readonly fight = new FightController(
    this.session,
    this.encounter,
    (id) => this.pick(id),
    () => this.bestiaryOpened.emit(),
    this.notices,
    inject(WideScreen).isWide,
  );

  protected readonly waitingFor = computed(() => {
    const combatants = this.fight.combatants();
    const missing = combatants.filter(lacksInitiative).length;
    if (missing > 0) return `${missing} without initiative`;
    return combatants.length > 0 ? 'Ready to start' : 'No combatants yet';
  });

  constructor() {
    keepAwake(computed(() => this.fight.isLive()));
    effect(() => {
      const amount = readWholeNumber(this.damage() ?? '');
      if (Number.isNaN(amount)) return;
      untracked(() => {
        this.fight.dialog.set({ kind: 'health', amount });
        this.pick(undefined);
      });
    });
  }

  protected openMenu(encounter: CampaignEncounter): void {
    const showDisplay = (): void => void this.router.navigate(['/campaign', this.session().id, 'display']);
    this.fight.dialog.set({ kind: 'menu', menu: fightMenu(this.fight, encounter, showDisplay) });
  }

  /** Undos are queued, so that two taps never undo one action twice. */
  protected undo(): Promise<void> {
    return this.undoings.run(async () => {
      const history = await this.fight.history();
      const last = history.find(({ undone, author }) => !undone && author === this.session().me().id);
      if (!last) return this.notices.tell('You have nothing to undo in this encounter.');
      if (!last.canUndo)
        return this.notices.tell(
          `The fight has moved on from “${last.text}”. History has what can still be undone.`,
        );
      if (this.notices.check(await this.fight.undo(last))) this.notices.confirm(`Undone: ${last.text}.`);
    });
  }

  private pick(encounter: string | undefined): void {
    void this.router.navigate([], { queryParams: { encounter }, replaceUrl: true });
  }
}
