import { ChangeDetectionStrategy, Component, input } from '@angular/core';

export interface Progress {
  readonly label: string;
  /** The progress from 0 to 1, if it is known. */
  readonly share?: number;
}

@Component({
  selector: 'ts-progress-bar',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'status' },
  template: `<label>{{ progress().label }}<progress [attr.value]="progress().share"></progress></label>`,
})
export class ProgressBar {
  readonly progress = input.required<Progress>();
}
