import { ChangeDetectionStrategy, Component, output } from '@angular/core';
import type { RestLength } from '../../domain/campaign/workflows/rest.js';
import { Icon } from './icon.js';

@Component({
  selector: 'ts-rest-buttons',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { class: 'pair' },
  template: `
    <button class="button" type="button" (click)="chosen.emit('short')">
      <ts-icon name="shortRest" />Short rest
    </button>
    <button class="button" type="button" (click)="chosen.emit('long')">
      <ts-icon name="longRest" />Long rest
    </button>
  `,
})
export class RestButtons {
  readonly chosen = output<RestLength>();
}
