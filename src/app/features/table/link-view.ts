import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import { canShareLinks, copyText, shareLink } from '../../device/share.js';
import { Icon } from '../../ui/icon.js';
import { QrCode } from '../../ui/qr-code.js';

const THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** A link as a QR code and as text. Its content explains it. */
@Component({
  selector: 'ts-link-view',
  imports: [Icon, QrCode],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <ts-qr-code [label]="'QR code of the ' + label().toLowerCase()" [text]="link()" />
    <div class="stack grow">
      <ng-content />
      <input
        #field
        class="input"
        readonly
        [attr.aria-label]="label()"
        [value]="link()"
        (focus)="field.select()"
      />
      <div class="row">
        <button class="button grow" type="button" (click)="copy(field)">
          <ts-icon name="copy" />Copy link
        </button>
        @if (canShareLinks) {
          <button class="button grow" type="button" (click)="shareLink('Tableside', link())">
            <ts-icon name="share" />Send
          </button>
        }
      </div>
      <p class="small" role="status" [class.for-screen-readers]="!copied()">{{ copied() }}</p>
      @if (isLocal()) {
        <p class="accent small">
          <ts-icon name="warning" /> This address works only on this computer. For phones to join, open
          Tableside by an address that they can reach, and start the campaign there.
        </p>
      }
    </div>
  `,
  styles: `
    :host {
      display: flex;
      flex-wrap: wrap;
      align-items: center;
      justify-content: center;
      gap: 16px;
    }
    ts-qr-code {
      width: 228px;
    }
    .stack {
      flex-basis: 14rem;
    }
  `,
})
export class LinkView {
  readonly link = input.required<string>();
  readonly label = input.required<string>();

  protected readonly canShareLinks = canShareLinks;
  protected readonly shareLink = shareLink;
  protected readonly copied = signal('');
  protected readonly isLocal = computed(() => THIS_MACHINE.test(new URL(this.link()).hostname));

  protected async copy(field: HTMLInputElement): Promise<void> {
    field.select();
    const worked = await copyText(field.value);
    this.copied.set(
      worked
        ? 'The link is copied.'
        : 'This browser cannot copy here. The link is selected: copy it from its menu.',
    );
  }
}
