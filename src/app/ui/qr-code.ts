import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import encodeQR from 'qr';

/** Black on white in both themes, since many cameras cannot read an inverted code. */
@Component({
  selector: 'ts-qr-code',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <svg role="img" shape-rendering="crispEdges" [attr.aria-label]="label()" [attr.viewBox]="drawing().box">
      <path [attr.d]="drawing().path" />
    </svg>
  `,
})
export class QrCode {
  readonly text = input.required<string>();
  readonly label = input.required<string>();

  protected readonly drawing = computed(() => {
    const rows = encodeQR(this.text(), 'raw', { border: 4 });
    const cells = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
    return { box: `0 0 ${rows.length} ${rows.length}`, path: cells.join('') };
  });
}
