import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/campaign-session.js';
import { ArrangeSheet } from '../../ui/arrange-sheet.js';
import { MenuSheet } from '../../ui/menu-sheet.js';
import { NameSheet } from '../../ui/name-sheet.js';
import { AdjustSheet } from './adjust-sheet.js';
import { FormulasSheet } from './formulas-sheet.js';
import { OddsSheet } from './odds-sheet.js';
import type { SheetActions } from './sheet-actions.js';
import { SkillForm } from './skill-form.js';

@Component({
  selector: 'ts-sheet-dialogs',
  imports: [AdjustSheet, ArrangeSheet, FormulasSheet, MenuSheet, NameSheet, OddsSheet, SkillForm],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <!-- A loop of one, so that one menu following another is a new sheet. -->
    @for (dialog of open(); track dialog) {
      @switch (dialog.kind) {
        @case ('menu') {
          <ts-menu-sheet [menu]="dialog.menu" (closed)="actions().closed(dialog)" />
        }
        @case ('name') {
          <ts-name-sheet [request]="dialog.request" (closed)="actions().closed(dialog)" />
        }
        @case ('adjust') {
          <ts-adjust-sheet
            [ruleset]="ruleset()"
            [hand]="session().hand"
            (closed)="actions().closed(dialog)"
          />
        }
        @case ('odds') {
          <ts-odds-sheet
            [name]="dialog.name"
            [definition]="dialog.definition"
            [ruleset]="ruleset()"
            (closed)="actions().closed(dialog)"
          />
        }
        @case ('arrange') {
          @defer (on immediate) {
            <ts-arrange-sheet [arrangement]="dialog.arrangement" (closed)="actions().closed(dialog)" />
          }
        }
        @case ('form') {
          <ts-skill-form
            [session]="session()"
            [character]="dialog.character"
            [subject]="dialog.subject"
            (closed)="actions().closed(dialog)"
          />
        }
        @case ('formulas') {
          <ts-formulas-sheet
            [session]="session()"
            [character]="dialog.character"
            (closed)="actions().closed(dialog)"
          />
        }
      }
    }
  `,
  styles: `
    :host {
      display: contents;
    }
  `,
})
export class SheetDialogs {
  readonly session = input.required<CampaignSession>();
  readonly actions = input.required<SheetActions>();

  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);
  protected readonly open = computed(() =>
    [this.actions().dialog()].filter((dialog) => dialog !== undefined),
  );
}
