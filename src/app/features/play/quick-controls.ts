import { ChangeDetectionStrategy, Component, computed, inject, input, output } from '@angular/core';
import { situationOf } from '../../../domain/campaign/encounter/queries/situation.js';
import { setActions } from '../../../domain/campaign/modifiers/chip-commands.js';
import { actionsOf, MAX_ACTIONS } from '../../../domain/campaign/modifiers/chips.js';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import { countOf } from '../../../domain/vitals.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import type { CharacterPlay } from './character-play.js';
import type { PlayDialog } from './play-dialog.js';

/** The buttons for what a ruleset's players change most often: advantage, the number of actions, or a parry. */
@Component({
  selector: 'ts-quick-controls',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    @for (field of switches(); track field.key) {
      @let isOn = session().roller.adjustments()[field.key] === true;
      <button
        class="button stacked"
        type="button"
        [class.chosen]="isOn"
        [attr.aria-pressed]="isOn"
        [attr.aria-label]="field.label"
        (click)="toggle(field.key)"
      >
        <ts-icon [name]="isOn ? 'check' : $first ? 'high' : 'low'" />{{ field.shortLabel }}
      </button>
    }
    @if (actions(); as count) {
      <button
        class="button stacked"
        type="button"
        data-repeatable
        title="Actions this round"
        [class.chosen]="count > 1"
        (click)="addAction()"
      >
        <b>{{ count }}</b>&ngsp;{{ count > 1 ? 'actions' : 'action' }}
      </button>
    }
    @for (choice of choices(); track choice.key) {
      <button
        class="button stacked"
        type="button"
        aria-haspopup="dialog"
        [class.chosen]="choice.value > 0"
        (click)="opened.emit({ kind: 'counter', key: choice.key })"
      >
        <b>{{ choice.value }}</b>&ngsp;{{ choice.name }}
      </button>
    }
  `,
})
export class QuickControls {
  readonly session = input.required<CampaignSession>();
  /** Absent where no character's skills are shown. */
  readonly play = input.required<CharacterPlay | undefined>();
  readonly opened = output<PlayDialog>();

  private readonly notices = inject(Notices);
  private readonly ruleset = computed(() => this.session().ruleset() as Ruleset);

  protected readonly switches = computed(() =>
    this.ruleset().adjustments.filter(({ shortLabel }) => shortLabel),
  );

  protected readonly actions = computed(() => {
    const play = this.play();
    return play && this.ruleset().play.extraActions && actionsOf(this.session().state(), play.situation());
  });

  protected readonly choices = computed(() => {
    const vitals = this.play()?.status().vitals;
    return this.ruleset().fight.counters.flatMap(({ key, name, isChoice }) =>
      vitals && isChoice ? { key, name, value: countOf(vitals, key) } : [],
    );
  });

  protected toggle(key: string): void {
    this.session().roller.adjustments.update(({ [key]: isOn, ...others }) =>
      isOn ? others : { ...others, [key]: true },
    );
  }

  /** After the highest number comes one again. The count is read when the command runs, so that quick taps all count. */
  protected async addAction(): Promise<void> {
    const id = this.play()?.id ?? '';
    const done = await this.session().run((context) => {
      const situation = situationOf(context.state, id);
      return setActions(situation, (actionsOf(context.state, situation) % MAX_ACTIONS) + 1)(context);
    });
    this.notices.check(done);
  }
}
