import { ChangeDetectionStrategy, Component, inject, signal } from '@angular/core';
import { RouterOutlet } from '@angular/router';
import { Campaigns } from './data/campaigns/campaigns.js';
import { DeviceStorage } from './data/storage/device-storage.js';
import { AppInstall } from './device/app-install.js';
import { AppUpdate } from './device/app-update.js';
import { isGuestMode } from './device/hosting.js';
import { followVisibleArea } from './device/visible-area.js';
import { keepFocus } from './ui/keep-focus.js';
import { NoticeBar } from './ui/notice-bar.js';
import { ProgressBar } from './ui/progress-bar.js';

@Component({
  selector: 'ts-root',
  imports: [RouterOutlet, NoticeBar, ProgressBar],
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: {
    '(document:visibilitychange)': 'wake()',
    '(window:online)': 'wake()',
    '(window:pageshow)': 'wakeIfRestored($event)',
  },
  template: `
    @if (isGuestMode) {
      <p class="guest" role="note"><strong>Guest mode</strong> · no install, no offline start</p>
    }
    @if (update.isBroken()) {
      <aside class="banner row" aria-label="Missing files">
        <p class="grow" role="alert">
          Part of the app is missing, so some screens cannot open. Reload to fetch it. Your data stays.
        </p>
        <button class="button primary" type="button" (click)="update.repair()">Reload</button>
      </aside>
    }
    @if (storage.fault(); as fault) {
      <main class="empty" role="alert">
        <h1>Tableside cannot open its data</h1>
        <p>{{ fault }}</p>
        <p>
          Nothing was deleted. If a reload does not help, allow this site to store data, or leave private
          browsing.
        </p>
        <button class="button primary" type="button" (click)="update.reload()">Reload</button>
      </main>
    } @else if (storage.upgraded() !== undefined) {
      <main class="empty">
        <h1>One moment</h1>
        <ts-progress-bar
          [progress]="{
            label: 'Upgrading your data. It is safe to close the app.',
            share: storage.upgraded(),
          }"
        />
      </main>
    } @else {
      <router-outlet />
    }
    @if (update.isDownloaded() && !isPostponed() && !update.isBroken()) {
      <aside class="update" aria-label="Update">
        <span role="status">An update is ready.</span>
        <button class="button quiet" type="button" (click)="isPostponed.set(true)">Later</button>
        <button class="button primary" type="button" (click)="update.reload()">Reload</button>
      </aside>
    }
    <ts-notice-bar />
  `,
  styles: `
    :host {
      display: flex;
      flex-direction: column;
      height: var(--visible-height, 100dvh);
      padding: env(safe-area-inset-top) env(safe-area-inset-right) 0 env(safe-area-inset-left);
    }
    /* Unlike an offset, a translation also moves the notices, which are fixed to the top. */
    :host-context(.keyboard-open) {
      position: fixed;
      inset: 0 0 auto;
      translate: 0 var(--visible-top);
    }
    ts-progress-bar {
      max-width: 22rem;
    }
    .guest {
      background: var(--raised);
      color: var(--muted);
      font-size: 0.78rem;
      text-align: center;
    }
    .update {
      position: fixed;
      z-index: 2;
      inset: max(4px, env(safe-area-inset-top)) 8px auto;
      max-width: 30rem;
      margin-inline: auto;
      display: flex;
      align-items: center;
      gap: 4px;
      padding: 4px 4px 4px 16px;
      border: 1px solid var(--accent);
      border-radius: var(--radius);
      background: var(--raised);
      box-shadow: var(--shadow);
    }
    .update span {
      flex: 1;
    }
  `,
})
export class App {
  protected readonly storage = inject(DeviceStorage);
  protected readonly update = inject(AppUpdate);
  protected readonly isPostponed = signal(false);
  protected readonly isGuestMode = isGuestMode;
  private readonly campaigns = inject(Campaigns);

  constructor() {
    keepFocus();
    followVisibleArea();
    inject(AppInstall);
    if (isGuestMode) void import('./device/warm-cache.js').then(({ warmCache }) => warmCache());
    void this.campaigns.resume();
  }

  protected wakeIfRestored({ persisted }: PageTransitionEvent): void {
    if (persisted) this.wake();
  }

  protected wake(): void {
    if (document.hidden) return;
    void this.campaigns.wake();
    this.update.check();
  }
}
