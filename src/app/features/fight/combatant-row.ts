import {
  afterRenderEffect,
  ChangeDetectionStrategy,
  Component,
  ElementRef,
  inject,
  input,
  output,
} from '@angular/core';
import type { Place } from '../../../domain/campaign/turn-order.js';
import { Icon } from '../../ui/icon.js';

@Component({
  selector: 'ts-combatant-row',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <button
      class="row"
      type="button"
      [class.active]="active()"
      [class.defeated]="place().defeated"
      [disabled]="!place().mayEdit"
      (click)="opened.emit()"
    >
      <span class="initiative" data-testid="initiative" [class.unset]="place().initiative === undefined">{{
        place().initiative ?? '–'
      }}</span>
      <span class="name grow one-line" data-testid="name">{{ place().name }}</span>
      @if (place().isOwn) {
        <span class="badge"><ts-icon name="person" />You</span>
      }
      @if (place().defeated) {
        <span class="badge bad"><ts-icon name="fumble" />Defeated</span>
      }
      @if (active()) {
        <span class="badge accent"><ts-icon name="play" />Now</span>
      }
      @if (place().mayEdit) {
        <ts-icon class="muted" name="edit" />
      }
    </button>
  `,
  styles: `
    :host {
      display: block;
      scroll-margin: 64px;
    }
    button {
      width: 100%;
      min-height: 56px;
      padding: 4px 14px 4px 6px;
      border: 1px solid var(--rule);
      border-radius: var(--radius);
      background: var(--surface);
      text-align: start;
    }
    button:disabled {
      cursor: default;
    }
    .active {
      border-color: var(--accent);
      background: var(--accent-wash);
      box-shadow: inset 0 0 0 1px var(--accent);
    }
    .initiative {
      min-width: 52px;
      padding: 4px;
      border-radius: 9px;
      background: var(--raised);
      font: 800 1.45rem / 1.4 var(--display);
      font-variant-numeric: lining-nums tabular-nums;
      text-align: center;
    }
    .active .initiative {
      background: var(--accent-fill);
      color: var(--on-accent);
    }
    .name {
      font-size: 1.1rem;
      font-weight: 600;
    }
    .defeated .name {
      color: var(--muted);
      text-decoration: line-through;
    }
    .unset {
      color: var(--muted);
    }
  `,
})
export class CombatantRow {
  readonly place = input.required<Place>();
  readonly active = input.required<boolean>();
  readonly opened = output();

  constructor() {
    const host = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
    afterRenderEffect(() => {
      if (this.active()) host.scrollIntoView({ block: 'nearest' });
    });
  }
}
