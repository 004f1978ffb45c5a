import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';

export interface ChartBar {
  readonly label: string;
  readonly height: number;
  /** Whether the bar is solid rather than outlined. */
  readonly filled: boolean;
  /** The height at which to draw a line across the bar. */
  readonly mark?: number;
  readonly title: string;
}

const MOST_LABELS = 7;

@Component({
  selector: 'ts-bar-chart',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { role: 'img', '[attr.aria-label]': 'description()' },
  template: `
    @for (bar of drawn(); track $index) {
      <div class="column" [title]="bar.title">
        <div class="bar" [class.filled]="bar.filled" [style.height.%]="bar.height"></div>
        @if (bar.mark !== undefined) {
          <div class="mark" [style.bottom.%]="bar.mark"></div>
        }
        @if (bar.label) {
          <span>{{ bar.label }}</span>
        }
      </div>
    }
  `,
})
export class BarChart {
  readonly bars = input.required<readonly ChartBar[]>();
  readonly description = input.required<string>();

  protected readonly drawn = computed(() => {
    const bars = this.bars();
    const scale = 100 / Math.max(...bars.map(({ height, mark = 0 }) => Math.max(height, mark)));
    const every = Math.ceil(bars.length / MOST_LABELS);
    return bars.map((bar, index) => ({
      ...bar,
      height: bar.height * scale,
      mark: bar.mark && bar.mark * scale,
      label: index % every === 0 ? bar.label : '',
    }));
  });
}

export function rangeText({ from, to }: { from: number; to: number }): string {
  return from === to ? `${from}` : `${from} to ${to}`;
}
