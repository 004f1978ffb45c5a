import { ChangeDetectionStrategy, Component, input, output } from '@angular/core';
import { Icon } from './icon.js';
import type { IconName } from './icons.js';
import { Modal } from './modal.js';

export interface MenuItem {
  readonly icon: IconName;
  readonly label: string;
  /** A second, smaller line. */
  readonly detail?: string;
  run(): unknown;
}

export interface Menu {
  readonly heading: string;
  readonly note?: string;
  readonly items: readonly MenuItem[];
}

/** A menu. The chosen item runs after the menu has closed, so that the item can open another modal. */
@Component({
  selector: 'ts-menu-modal',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal #modal dismissal="any" [heading]="menu().heading" (closed)="finish()">
      @if (menu().note) {
        <p class="muted small">{{ menu().note }}</p>
      }
      <ul>
        @for (item of menu().items; track item) {
          <li>
            <button
              class="button"
              type="button"
              [class.danger]="item.icon === 'delete' || item.icon === 'removePerson'"
              (click)="chosen = item; modal.close()"
            >
              <ts-icon [name]="item.icon" /><span class="one-line"
                >{{ item.label }}
                @if (item.detail) {
                  <small class="muted">{{ item.detail }}</small>
                }
              </span>
            </button>
          </li>
        }
      </ul>
    </ts-modal>
  `,
})
export class MenuModal {
  readonly menu = input.required<Menu>();
  readonly closed = output();

  protected chosen: MenuItem | undefined;

  protected finish(): void {
    this.closed.emit();
    this.chosen?.run();
  }
}
