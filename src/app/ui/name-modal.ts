import { ChangeDetectionStrategy, Component, input, output, viewChild, type OnInit } from '@angular/core';
import { FormControl, FormGroup, ReactiveFormsModule } from '@angular/forms';
import type { Result } from '../../domain/result.js';
import { Modal } from './modal.js';
import { Submission } from './submission.js';

export interface NameRequest {
  readonly heading: string;
  readonly confirm: string;
  readonly initial?: string;
  /** Replaces the label "Name", for other input such as an address. */
  readonly label?: string;
  readonly note?: string;
  /** Switches to offer, all off at first. `save` gets the keys of those that are on. */
  readonly switches?: readonly { key: string; label: string; help: string }[];
  save(name: string, switched: ReadonlySet<string>): Promise<Result<unknown>>;
}

/** Asks for one name. If saving fails, it says why and keeps what was typed. */
@Component({
  selector: 'ts-name-modal',
  imports: [ReactiveFormsModule, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'contents' },
  template: `
    <ts-modal [heading]="request().heading" (closed)="closed.emit()">
      <form class="stack" [formGroup]="form" (ngSubmit)="submit()">
        @if (request().note) {
          <p class="muted small">{{ request().note }}</p>
        }
        <div class="field">
          <label class="required" for="name">{{ request().label ?? 'Name' }}</label>
          <input
            id="name"
            class="input"
            formControlName="name"
            autocomplete="off"
            [attr.autocapitalize]="request().label ? 'off' : 'words'"
            required
            data-first-focus
            aria-describedby="name-error"
            [attr.aria-invalid]="submission.problem()?.field === 'name'"
          />
          <p id="name-error" class="error" role="alert">{{ submission.problem()?.message }}</p>
        </div>
        @for (each of request().switches; track each.key) {
          <label class="choice">
            <input
              #box
              type="checkbox"
              (change)="box.checked ? switched.add(each.key) : switched.delete(each.key)"
            />
            <span
              >{{ each.label }}<small>{{ each.help }}</small></span
            >
          </label>
        }
        <button class="button primary" type="submit">{{ request().confirm }}</button>
      </form>
    </ts-modal>
  `,
})
export class NameModal implements OnInit {
  readonly request = input.required<NameRequest>();
  readonly closed = output();

  protected readonly form = new FormGroup({ name: new FormControl('', { nonNullable: true }) });
  protected readonly switched = new Set<string>();
  protected readonly submission = new Submission();
  private readonly modal = viewChild.required(Modal);

  ngOnInit(): void {
    this.form.setValue({ name: this.request().initial ?? '' });
  }

  protected submit(): Promise<void> {
    return this.submission.run(
      () => this.request().save(this.form.getRawValue().name, this.switched),
      () => this.modal().close(),
    );
  }
}
