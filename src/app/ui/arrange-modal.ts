import { CdkDrag, CdkDragHandle, CdkDropList } from '@angular/cdk/drag-drop';
import { ChangeDetectionStrategy, Component, input, linkedSignal, output, signal } from '@angular/core';
import type { Result } from '../../domain/result.js';
import { Icon } from './icon.js';
import { Modal } from './modal.js';

interface Item {
  readonly id: string;
  readonly name: string;
}

export interface Arrangement {
  readonly heading: string;
  /** The id of the item that the list opens at. */
  readonly first?: string;
  /** Must read signals, so that the list updates when the stored order changes. */
  items(): readonly Item[];
  move(id: string, index: number): Promise<Result<unknown>>;
}

/** Reorders a list with drag handles or buttons. Dragging elsewhere only scrolls. */
@Component({
  selector: 'ts-arrange-modal',
  imports: [CdkDrag, CdkDragHandle, CdkDropList, Icon, Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal #modal dismissal="any" [heading]="arrangement().heading" (closed)="closed.emit()">
      <ol
        cdkDropList
        cdkDropListLockAxis="y"
        (cdkDropListDropped)="move($event.previousIndex, $event.currentIndex)"
      >
        @for (item of items(); track item.id) {
          <li [class.first]="item.id === arrangement().first" cdkDrag cdkDragPreviewContainer="parent">
            <span class="handle muted" cdkDragHandle><ts-icon name="grip" /></span>
            <span class="grow one-line">{{ item.name }}</span>
            <button
              class="button quiet square"
              type="button"
              data-repeatable
              [attr.aria-label]="'Move ' + item.name + ' up'"
              [attr.aria-disabled]="$first"
              [attr.data-first-focus]="item.id === arrangement().first ? '' : null"
              (click)="move($index, $index - 1)"
            >
              <ts-icon name="up" />
            </button>
            <button
              class="button quiet square"
              type="button"
              data-repeatable
              [attr.aria-label]="'Move ' + item.name + ' down'"
              [attr.aria-disabled]="$last"
              (click)="move($index, $index + 1)"
            >
              <ts-icon name="down" />
            </button>
          </li>
        }
      </ol>
      <footer class="stack">
        <p class="error" role="alert">{{ problem() }}</p>
        <button class="button primary" type="button" (click)="modal.close()">Done</button>
      </footer>
    </ts-modal>
  `,
})
export class ArrangeModal {
  readonly arrangement = input.required<Arrangement>();
  readonly closed = output();

  /** Updated optimistically, so that a dropped row does not jump back while the move is being stored. */
  protected readonly items = linkedSignal(() => this.arrangement().items());
  protected readonly problem = signal('');

  protected async move(from: number, to: number): Promise<void> {
    const item = this.items()[from];
    if (!item || from === to || !this.items()[to]) return;
    this.items.update((items) => items.toSpliced(from, 1).toSpliced(to, 0, item));
    const moved = await this.arrangement().move(item.id, to);
    this.problem.set(moved.ok ? '' : moved.error.message);
    if (!moved.ok) this.items.set(this.arrangement().items());
  }
}
