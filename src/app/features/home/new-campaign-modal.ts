import {
  ChangeDetectionStrategy,
  Component,
  computed,
  inject,
  linkedSignal,
  output,
  signal,
} from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { NonNullableFormBuilder, ReactiveFormsModule } from '@angular/forms';
import { Router } from '@angular/router';
import { setRules, type CampaignRules } from '../../../domain/campaign/roster/campaign-commands.js';
import { checkName } from '../../../domain/changes/names.js';
import { rulesets, rulesetWithId } from '../../../domain/rulesets/registry.js';
import { Campaigns } from '../../data/campaigns/campaigns.js';
import { Modal } from '../../ui/modal.js';
import { RulesFields } from '../../ui/rules-fields.js';
import { Submission } from '../../ui/submission.js';

@Component({
  selector: 'ts-new-campaign-modal',
  imports: [ReactiveFormsModule, Modal, RulesFields],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal heading="New campaign" (closed)="closed.emit()">
      <form id="new-campaign" class="stack" [formGroup]="form" (ngSubmit)="submit()">
        <div class="field">
          <label class="required" for="campaign-name">Campaign name</label>
          <input
            id="campaign-name"
            class="input"
            formControlName="name"
            autocomplete="off"
            autocapitalize="words"
            required
            data-first-focus
            aria-describedby="campaign-name-error"
            [attr.aria-invalid]="!!errors().name"
          />
          <p id="campaign-name-error" class="error" role="alert">{{ errors().name }}</p>
        </div>
        <fieldset class="field">
          <legend class="required">Ruleset</legend>
          @for (ruleset of rulesets; track ruleset.id) {
            <label class="choice">
              <input type="radio" name="ruleset" formControlName="ruleset" [value]="ruleset.id" />
              <span
                ><strong>{{ ruleset.name }}</strong
                ><small>{{ ruleset.tagline }}</small></span
              >
            </label>
          }
          <p class="error" role="alert">{{ errors().ruleset }}</p>
        </fieldset>
        @if (chosen(); as ruleset) {
          <ts-rules-fields [ruleset]="ruleset" [rules]="rules()" (changed)="change($event)" />
        }
        <div class="field">
          <label for="gm-name">Your name</label>
          <input
            id="gm-name"
            class="input"
            formControlName="gmName"
            autocomplete="nickname"
            placeholder="GM"
          />
        </div>
      </form>
      <footer class="stack">
        <p class="error" role="alert">{{ submission.problem()?.message }}</p>
        <button class="button primary" type="submit" form="new-campaign">Create campaign</button>
      </footer>
    </ts-modal>
  `,
})
export class NewCampaignModal {
  readonly closed = output();

  private readonly campaigns = inject(Campaigns);
  private readonly router = inject(Router);

  protected readonly rulesets = rulesets;
  protected readonly form = inject(NonNullableFormBuilder).group({ name: '', ruleset: '', gmName: '' });
  protected readonly errors = signal<{ name?: string; ruleset?: string }>({});
  protected readonly submission = new Submission();

  private readonly rulesetId = toSignal(this.form.controls.ruleset.valueChanges);
  protected readonly chosen = computed(() => rulesetWithId(this.rulesetId()));
  protected readonly rules = linkedSignal({
    source: this.chosen,
    computation: (): CampaignRules => ({ conditionsChangeRolls: true }),
  });

  protected change(changed: CampaignRules): void {
    this.rules.update((rules) => ({ ...rules, ...changed }));
  }

  protected async submit(): Promise<void> {
    const { name, ruleset, gmName } = this.form.getRawValue();
    const checked = checkName(name);
    this.errors.set({
      name: checked.ok ? undefined : checked.error.message,
      ruleset: ruleset ? undefined : 'Choose a ruleset. It cannot be changed later.',
    });
    if (!checked.ok || !ruleset) return;
    await this.submission.run(
      () => this.campaigns.create({ name, ruleset, gmName: gmName.trim() || 'GM' }, [setRules(this.rules())]),
      (id) => this.router.navigate(['/campaign', id, 'roll']),
    );
  }
}
