import { ChangeDetectionStrategy, Component, computed, effect, input, model, untracked } from '@angular/core';
import type { Ruleset } from '../../../domain/rulesets/ruleset.js';
import type { CampaignSession } from '../../data/session/campaign-session.js';
import type { CharacterPlay } from '../../features/play/character-play.js';
import type { PlayDialog } from '../../features/play/play-dialog.js';
import { PlayDialogs } from '../../features/play/play-dialogs.js';
import { AdjustModal } from '../../features/roll/adjust-modal.js';
import { OddsModal } from '../../features/roll/odds-modal.js';
import { FormulasModal } from '../../features/sheet/formulas-modal.js';
import { RowsModal } from '../../features/sheet/rows-modal.js';
import { ScoresModal } from '../../features/sheet/scores-modal.js';
import type { SheetActions } from '../../features/sheet/sheet-actions.js';
import { SheetMenus } from '../../features/sheet/sheet-menus.js';
import { SkillForm } from '../../features/sheet/skill-form.js';
import { ArrangeModal } from '../../ui/arrange-modal.js';
import { MenuModal } from '../../ui/menu-modal.js';
import { NameModal } from '../../ui/name-modal.js';

@Component({
  selector: 'ts-roll-tab-dialogs',
  imports: [
    AdjustModal,
    ArrangeModal,
    FormulasModal,
    MenuModal,
    NameModal,
    OddsModal,
    PlayDialogs,
    RowsModal,
    ScoresModal,
    SkillForm,
  ],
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
            [offersModifier]="play() !== undefined"
            (askedModifier)="playDialog.set({ kind: 'modifier-form' })"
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
            (saved)="actions().saved.set({ id: $event })"
            (closed)="actions().closed(dialog)"
          />
        }
        @case ('rows') {
          <ts-rows-modal
            [session]="session()"
            [character]="dialog.character"
            (closed)="actions().closed(dialog)"
          />
        }
        @case ('scores') {
          <ts-scores-modal
            [session]="session()"
            [character]="dialog.character"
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
    @if (play(); as playing) {
      @for (dialog of openForPlay(); track dialog) {
        <ts-play-dialogs
          [play]="playing"
          [dialog]="dialog"
          (opened)="playDialog.set($event)"
          (closed)="closedForPlay(dialog)"
        />
      }
    }
  `,
})
export class RollTabDialogs {
  readonly session = input.required<CampaignSession>();
  readonly actions = input.required<SheetActions>();
  readonly play = input.required<CharacterPlay | undefined>();
  readonly playDialog = model.required<PlayDialog | undefined>();

  protected readonly ruleset = computed(() => this.session().ruleset() as Ruleset);
  protected readonly open = computed(() =>
    [this.actions().dialog()].filter((dialog) => dialog !== undefined),
  );
  protected readonly openForPlay = computed(() =>
    [this.playDialog()].filter((dialog) => dialog !== undefined),
  );

  constructor() {
    effect(() => {
      const [actions, dialog] = [this.actions(), this.actions().dialog()];
      if (dialog?.kind === 'request') untracked(() => new SheetMenus(actions).open(dialog.request));
    });
  }

  protected closedForPlay(dialog: PlayDialog): void {
    this.playDialog.update((open) => (open === dialog ? undefined : open));
  }
}
