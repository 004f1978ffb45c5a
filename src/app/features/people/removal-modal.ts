import { ChangeDetectionStrategy, Component, input, output, viewChild } from '@angular/core';
import { Icon } from '../../ui/icon.js';
import { Modal } from '../../ui/modal.js';

export interface RemovalRequest {
  readonly heading: string;
  readonly note: string;
  readonly confirm: string;
  /** The linked devices, which are removed too unless the user keeps them. */
  readonly linked: readonly { readonly id: string; readonly name: string; readonly facts: string }[];
  remove(kept: readonly string[]): unknown;
}

/** Confirms removing a member or a device, and lists the devices that were linked from there. */
@Component({
  selector: 'ts-removal-modal',
  imports: [Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal dismissal="any" [heading]="request().heading" (closed)="closed.emit()">
      <div class="stack">
        <p class="muted small">{{ request().note }}</p>
        @if (request().linked.length > 0) {
          <p>These devices were linked from there, and are removed too. Keep only one that you recognise.</p>
          @for (device of request().linked; track device.id) {
            <label class="choice">
              <input
                #box
                type="checkbox"
                (change)="box.checked ? kept.add(device.id) : kept.delete(device.id)"
              />
              <span
                >Keep {{ device.name }}<small>{{ device.facts }}</small></span
              >
            </label>
          }
        }
      </div>
      <footer class="stack">
        <button class="button danger" type="button" (click)="remove()">
          <ts-icon name="delete" />{{ request().confirm }}
        </button>
      </footer>
    </ts-modal>
  `,
})
export class RemovalModal {
  readonly request = input.required<RemovalRequest>();
  readonly closed = output();

  protected readonly kept = new Set<string>();
  private readonly modal = viewChild.required(Modal);

  protected remove(): void {
    this.modal().close();
    this.request().remove([...this.kept]);
  }
}
