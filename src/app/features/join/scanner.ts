import {
  afterNextRender,
  ChangeDetectionStrategy,
  Component,
  DestroyRef,
  inject,
  output,
  signal,
  viewChild,
  type ElementRef,
} from '@angular/core';
import { findInviteLink } from '../../../sync/invite-code.js';
import { watchForQrCodes } from '../../device/camera.js';
import { Modal } from '../../ui/modal.js';

/** Scans an invite's QR code in the app, since an installed iPhone app does not share Safari's storage. */
@Component({
  selector: 'ts-scanner',
  imports: [Modal],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-modal heading="Scan a QR code" dismissal="any" (closed)="closed.emit()">
      <div class="stack">
        <video #video muted playsinline aria-label="What the camera sees"></video>
        <p class="muted" role="status">{{ hint() }}</p>
      </div>
    </ts-modal>
  `,
})
export class Scanner {
  readonly found = output<string>();
  readonly closed = output();

  protected readonly hint = signal('Hold the GM’s code in view.');
  private readonly video = viewChild.required<ElementRef<HTMLVideoElement>>('video');
  private readonly modal = viewChild.required(Modal);

  constructor() {
    const abort = new AbortController();
    inject(DestroyRef).onDestroy(() => abort.abort());
    const seen = (text: string): void => {
      if (!findInviteLink(text)) return this.hint.set('That code is not a Tableside invite.');
      abort.abort();
      this.found.emit(text);
      this.modal().close();
    };
    afterNextRender(() => {
      watchForQrCodes(this.video().nativeElement, seen, abort.signal).catch((error: unknown) => {
        const cause =
          (error as Error).name === 'NotAllowedError' ? 'is not allowed for this site' : 'cannot be used';
        this.hint.set(`The camera ${cause}. Close this, and paste the link instead.`);
      });
    });
  }
}
