import {
  ChangeDetectionStrategy,
  Component,
  inject,
  input,
  output,
  signal,
  viewChild,
  type OnInit,
} from '@angular/core';
import { printResistances } from '../../../domain/campaign/bestiary/resistance-text.js';
import type { CreatureAction } from '../../../domain/campaign/bestiary/stat-block.js';
import { signed } from '../../../domain/dice/outcome.js';
import type { LibraryCreature } from '../../../interchange/library/library-creature.js';
import { withLibraryCreature } from '../../../interchange/library/use-creature.js';
import { MonsterLibrary } from '../../data/library/monster-library.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { CreditLines } from '../../ui/credit-lines.js';
import { Modal } from '../../ui/modal.js';
import { Submission } from '../../ui/submission.js';

const SECTIONS = {
  action: '',
  trait: 'trait',
  bonus: 'bonus action',
  reaction: 'reaction',
  legendary: 'legendary',
};

/** A creature of the library, to read without putting it into the campaign. */
@Component({
  selector: 'ts-library-creature-modal',
  imports: [CreditLines, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @let found = creature();
    <ts-modal dismissal="any" [heading]="found?.entry?.name ?? 'Monster library'" (closed)="closed.emit()">
      @if (found) {
        <div class="stack" tabindex="0" role="group" aria-label="Stat block">
          <ul class="small">
            @for (line of linesOf(found); track line[0]) {
              <li>
                <strong>{{ line[0] }}</strong> {{ line[1] }}
              </li>
            }
          </ul>
          @for (action of found.input.actions; track $index) {
            <p class="small">
              <strong>{{ titleOf(action) }}.</strong> {{ action.text }}
            </p>
          }
          <ts-credit-lines [credits]="[found.entry.source.credit]" />
        </div>
      }
      <footer class="stack">
        <p class="error" role="alert">{{ problem()?.message }}</p>
        @if (found) {
          <button class="button primary" type="button" (click)="copy(found)">Copy to the bestiary</button>
        }
      </footer>
    </ts-modal>
  `,
})
export class LibraryCreatureModal implements OnInit {
  readonly session = input.required<CampaignSession>();
  /** The creature's id in the library. */
  readonly entry = input.required<string>();
  readonly closed = output();

  private readonly library = inject(MonsterLibrary);
  private readonly modal = viewChild.required(Modal);
  private readonly submission = new Submission();

  protected readonly creature = signal<LibraryCreature | undefined>(undefined);
  protected readonly problem = this.submission.problem;

  ngOnInit(): void {
    void this.submission.run(
      () => this.library.creature(this.entry()),
      (found) => this.creature.set(found),
    );
  }

  protected linesOf({ input }: LibraryCreature): [label: string, text: string][] {
    const numbers = (all: Record<string, number> = {}, print: (value: number) => string): string =>
      Object.entries(all)
        .map(([ability, value]) => `${ability.slice(0, 3)} ${print(value)}`)
        .join(', ');
    const { resistances = [] } = input;
    return Object.entries({
      Type: input.type,
      CR: input.challenge,
      AC: input.defence,
      HP: `${input.hitPoints ?? ''}`,
      Speed: input.speed,
      Abilities: numbers(input.abilities, String),
      Saves: numbers(input.saves, signed),
      Vulnerabilities: printResistances('vulnerable', resistances),
      Resistances: printResistances('resistant', resistances),
      Immunities: [printResistances('immune', resistances), input.conditionImmunities]
        .filter(Boolean)
        .join('; '),
      Senses: input.senses,
      Languages: input.languages,
    }).filter((line): line is [string, string] => Boolean(line[1]));
  }

  protected titleOf({ name, section, uses, cost }: CreatureAction): string {
    const limit =
      uses && (uses.from ? `recharge ${uses.from}${uses.from < 6 ? '–6' : ''}` : `${uses.count}/${uses.per}`);
    const notes = [SECTIONS[section], limit, cost && `costs ${cost}`].filter(Boolean);
    return notes.length > 0 ? `${name} (${notes.join(', ')})` : name;
  }

  protected copy(found: LibraryCreature): Promise<void> {
    return this.submission.run(
      () => this.session().run(withLibraryCreature(found)),
      () => this.modal().close(),
    );
  }
}
