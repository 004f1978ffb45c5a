import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  computed,
  ElementRef,
  inject,
  input,
  output,
  signal,
} from '@angular/core';
import { RouterLink } from '@angular/router';
import { currentEncounter } from '../../../domain/campaign/encounter/queries/current-encounter.js';
import { isStruck } from '../../../domain/campaign/rolls/logged-roll.js';
import { strikeRoll } from '../../../domain/campaign/rolls/strike-commands.js';
import { controlsCharacter } from '../../../domain/campaign/sheet/character-kind.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import type { LogEntry } from '../../data/storage/roll-rows.js';
import { DiceStrip } from '../../ui/dice-strip.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { diceOf, subjectOf } from '../../ui/roll-words.js';
import { ignoreSecondTap } from '../../ui/second-tap.js';
import { memberNameOf, RollLine } from './roll-line.js';

/** One roll in the log. Its dice are drawn only when it is open. */
@Component({
  selector: 'ts-log-row',
  imports: [DiceStrip, Icon, RollLine, RouterLink],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.open]': 'open()' },
  template: `
    @let record = entry().record;
    <div class="line">
      <button class="grow" type="button" [attr.aria-expanded]="open()" (click)="toggled.emit()">
        <ts-roll-line [entry]="entry()" [state]="session().state()" />
      </button>
      <button
        class="button quiet square muted"
        type="button"
        title="Roll again"
        [attr.aria-label]="'Repeat ' + subjectOf(record)"
        (click)="repeat()"
      >
        <ts-icon name="repeat" />
      </button>
    </div>
    @if (open()) {
      <div class="detail">
        <p data-testid="breakdown">{{ record.breakdown }}</p>
        <ts-dice-strip
          [dice]="record.dice"
          [ruleset]="record.definition.ruleset"
          [(explanation)]="explanation"
        />
        @if (explanation()) {
          <p class="small">{{ explanation() }}</p>
        }
        <div class="row last">
          <p class="muted small grow">{{ provenance() }}</p>
          <div class="actions">
            @if (mayDeal()) {
              <a
                class="button quiet small"
                replaceUrl
                aria-label="Deal as damage"
                [routerLink]="['/campaign', session().id, 'fight']"
                [queryParams]="{ damage: record.total }"
              >
                <ts-icon name="health" />Deal
              </a>
            }
            @if (mayStrike()) {
              <button class="button quiet small" type="button" (click)="strike()">
                <ts-icon [name]="struck() ? 'undo' : 'strike'" />{{ struck() ? 'Restore' : 'Strike out' }}
              </button>
            }
          </div>
        </div>
      </div>
    }
  `,
})
export class LogRow {
  readonly session = input.required<CampaignSession>();
  readonly entry = input.required<LogEntry>();
  readonly open = input.required<boolean>();
  readonly toggled = output();

  private readonly notices = inject(Notices);

  protected readonly subjectOf = subjectOf;
  protected readonly explanation = signal<string | undefined>(undefined);
  protected readonly struck = computed(() => isStruck(this.session().state(), this.entry()));
  protected readonly mayStrike = computed(() =>
    controlsCharacter(this.session().me(), { owner: this.entry().author }),
  );

  protected readonly mayDeal = computed(
    () => this.entry().record.total > 0 && currentEncounter(this.session().state()) !== undefined,
  );

  protected readonly provenance = computed(() => {
    const { at, definition } = this.entry().record;
    const time = new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    return `${diceOf(definition)} · ${memberNameOf(this.session().state(), this.entry())} · ${time}`;
  });

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    afterRenderEffect(() => this.open() && host.scrollIntoView({ block: 'nearest' }));
  }

  protected async repeat(): Promise<void> {
    // The new roll shifts the list, so a double tap would hit another row.
    ignoreSecondTap();
    this.notices.checkRoll(await this.session().repeat(this.entry()));
  }

  protected async strike(): Promise<void> {
    this.notices.check(await this.session().run(strikeRoll(this.entry(), !this.struck())));
  }
}
