import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import { AdjustModal } from '../../features/roll/adjust-modal.js';
import { OddsModal } from '../../features/roll/odds-modal.js';
import { FormulasModal } from '../../features/sheet/formulas-modal.js';
import type { SheetActions } from '../../features/sheet/sheet-actions.js';
import { SkillForm } from '../../features/sheet/skill-form.js';
import { ArrangeModal } from '../../ui/arrange-modal.js';
import { MenuModal } from '../../ui/menu-modal.js';
import { NameModal } from '../../ui/name-modal.js';

@Component({
  selector: 'ts-roll-tab-dialogs',
  imports: [AdjustModal, ArrangeModal, FormulasModal, MenuModal, NameModal, OddsModal, SkillForm],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    <!-- A single-item loop, so that each dialog gets a new component even after one of the same kind. -->
    @for (dialog of open(); track dialog) {
      @switch (dialog.kind) {
        @case ('menu') {
          <ts-menu-modal [menu]="dialog.menu" (closed)="actions().closed(dialog)" />
        }
        @case ('name') {
          <ts-name-modal [request]="dialog.request" (closed)="actions().closed(dialog)" />
        }
        @case ('adjust') {
          <ts-adjust-modal
            [ruleset]="ruleset()"
            [roller]="session().roller"
            (closed)="actions().closed(dialog)"
          />
        }
        @case ('odds') {
          <ts-odds-modal
            [name]="dialog.name"
            [definition]="dialog.definition"
            [ruleset]="ruleset()"
            (closed)="actions().closed(dialog)"
          />
        }
        @case ('arrange') {
          @defer (on immediate) {
            <ts-arrange-modal [arrangement]="dialog.arrangement" (closed)="actions().closed(dialog)" />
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
          <ts-formulas-modal
            [session]="session()"
            [character]="dialog.character"
            (closed)="actions().closed(dialog)"
          />
        }
      }
    }
  `,
})
export class RollTabDialogs {
  readonly session = input.required<CampaignSession>();
  readonly actions = input.required<SheetActions>();

  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);
  protected readonly open = computed(() =>
    [this.actions().dialog()].filter((dialog) => dialog !== undefined),
  );
}
