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
import { attackOf } from '../../../domain/campaign/rolls/follow-up.js';
import { isStruck } from '../../../domain/campaign/rolls/logged-roll.js';
import { jointTotalOf } from '../../../domain/campaign/rolls/roll-record.js';
import { costsToReturn, returnCosts, strikeRoll } from '../../../domain/campaign/rolls/strike-commands.js';
import { controlsCharacter } from '../../../domain/campaign/sheet/character-kind.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import type { LogEntry } from '../../data/storage/roll-rows.js';
import { DiceStrip } from '../../ui/dice-strip.js';
import { Icon } from '../../ui/icon.js';
import { Notices } from '../../ui/notices.js';
import { breakdownOf, diceOf, subjectOf } from '../../ui/roll-words.js';
import { memberNameOf, RollLine } from './roll-line.js';

/** One entry in the log. Its dice are drawn only when it is open. */
@Component({
  selector: 'ts-log-row',
  imports: [DiceStrip, Icon, RollLine, RouterLink],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { '[class.open]': 'open()' },
  template: `
    @let record = entry().record;
    <div class="line">
      <button class="grow" type="button" [attr.aria-expanded]="open()" (click)="toggled.emit()">
        <ts-roll-line [entry]="entry()" [earlierMarks]="earlierMarks()" [state]="session().state()" />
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
        @for (roll of rolls(); track roll.id) {
          <p data-testid="breakdown">{{ breakdownOf(roll.record) }}</p>
          @if (factsOf(roll); as facts) {
            <p class="muted small">{{ facts }}</p>
          }
          <ts-dice-strip
            [dice]="roll.record.dice"
            [ruleset]="roll.record.definition.ruleset"
            [(explanation)]="explanation"
          />
        }
        @if (explanation()) {
          <p class="small">{{ explanation() }}</p>
        }
        @if (lacksDamage()) {
          <a
            class="button small"
            replaceUrl
            [routerLink]="['/campaign', session().id, 'roll']"
            (click)="session().roller.recalled.set(entry())"
          >
            <ts-icon name="fight" />Go on to its {{ session().ruleset()?.play?.damageName?.toLowerCase() }}
          </a>
        }
        @if (toReturn(); as costs) {
          <button class="button small" type="button" (click)="giveBack()">
            <ts-icon name="undo" />Give back {{ costs }}
          </button>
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
                [queryParams]="{ damage: total() }"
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
  /** A roll and those that follow it, oldest first. */
  readonly rolls = input.required<readonly LogEntry[]>();
  readonly open = input.required<boolean>();
  readonly toggled = output();

  private readonly notices = inject(Notices);

  protected readonly entry = computed(() => this.rolls().at(-1) as LogEntry);
  protected readonly total = computed(() => jointTotalOf(this.entry().record));
  protected readonly earlierMarks = computed(() =>
    this.rolls()
      .slice(0, -1)
      .flatMap(({ record }) => record.marks),
  );
  protected readonly lacksDamage = computed(
    () => attackOf(this.session().state(), this.session().me(), this.entry()) !== undefined,
  );
  protected readonly toReturn = computed(() => {
    const costs = this.struck()
      ? costsToReturn(this.session().state(), this.session().me(), this.rolls())
      : [];
    return costs.map(({ amount, name }) => `${name} (${amount})`).join(', ');
  });

  protected readonly subjectOf = subjectOf;
  protected readonly breakdownOf = breakdownOf;
  protected readonly explanation = signal<string | undefined>(undefined);
  protected readonly struck = computed(() => isStruck(this.session().state(), this.entry()));
  protected readonly mayStrike = computed(() =>
    controlsCharacter(this.session().me(), { owner: this.entry().author }),
  );

  protected readonly mayDeal = computed(
    () => this.total() > 0 && currentEncounter(this.session().state()) !== undefined,
  );

  protected readonly provenance = computed(() => {
    const { at, definition } = (this.rolls()[0] as LogEntry).record;
    const time = new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    return `${diceOf(definition)} · ${memberNameOf(this.session().state(), this.entry())} · ${time}`;
  });

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    afterRenderEffect(() => this.open() && host.scrollIntoView({ block: 'nearest' }));
  }

  protected async repeat(): Promise<void> {
    this.notices.checkRoll(await this.session().repeat(this.rolls()[0] as LogEntry));
  }

  protected async strike(): Promise<void> {
    const commands = this.rolls().map((roll) => strikeRoll(roll, !this.struck()));
    this.notices.check(
      await this.session().run((context) => commands.flatMap((command) => command(context))),
    );
  }

  protected async giveBack(): Promise<void> {
    this.notices.check(await this.session().run(returnCosts(this.rolls())));
  }

  protected factsOf({ record }: LogEntry): string {
    const { followUp, definition, damage = [], spent = [] } = record;
    return [
      ...(followUp ? [diceOf(definition)] : []),
      ...damage.map(({ amount, type }) => `${amount} ${type}`),
      ...spent.map(({ amount, name }) => `${name}: ${amount} spent`),
    ].join(' · ');
  }
}
