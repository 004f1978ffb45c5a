import { ChangeDetectionStrategy, Component, computed, input, signal } from '@angular/core';
import { findInviteLink, writeInviteLink } from '../../../sync/invite-code.js';
import { staticAppUrl } from '../../device/hosting.js';
import { canShareLinks, copyText, shareLink } from '../../device/share.js';
import { Icon } from '../../ui/icon.js';
import { QrCode } from '../../ui/qr-code.js';
import { isLoopback } from './server-address.js';

/** Shows a link as a QR code and as text. The projected content describes the link. */
@Component({
  selector: 'ts-link-view',
  imports: [Icon, QrCode],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    @if (isLocal()) {
      <p class="accent small local">
        <ts-icon name="warning" /> This link works only on this computer. For phones, start the server with
        <strong>--lan</strong>. Then the GM taps <strong>Move to another server</strong>, and enters the
        address that it prints.
      </p>
    }
    <ts-qr-code [label]="'QR code of the ' + label().toLowerCase()" [text]="shown()" />
    <div class="stack grow">
      <ng-content />
      <input
        #field
        class="input"
        readonly
        [attr.aria-label]="label()"
        [value]="shown()"
        (focus)="field.select()"
      />
      <div class="row">
        <button class="button grow" type="button" (click)="copy(field)">
          <ts-icon name="copy" />Copy link
        </button>
        @if (canShareLinks) {
          <button class="button grow" type="button" (click)="shareLink('Tableside', shown())">
            <ts-icon name="share" />Send
          </button>
        }
      </div>
      <p class="small" role="status" [class.for-screen-readers]="!copied()">{{ copied() }}</p>
    </div>
  `,
})
export class LinkView {
  readonly link = input.required<string>();
  readonly label = input.required<string>();

  protected readonly canShareLinks = canShareLinks;
  protected readonly shareLink = shareLink;
  protected readonly copied = signal('');
  private readonly invite = computed(() => findInviteLink(this.link()));

  /** On a static host the link points at that host, so that the whole group uses the same app address. */
  protected readonly shown = computed(() => {
    const invite = this.invite();
    return invite ? writeInviteLink(invite, staticAppUrl) : this.link();
  });

  protected readonly isLocal = computed(() =>
    [this.shown(), this.invite()?.server].some((address) => address && isLoopback(address)),
  );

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
