import { ChangeDetectionStrategy, Component, DestroyRef, inject, signal } from '@angular/core';
import { NavigationEnd, Router, RouterOutlet } from '@angular/router';
import { Campaigns } from './data/campaigns/campaigns.js';
import { DeviceStorage } from './data/storage/device-storage.js';
import { AppInstall } from './device/app-install.js';
import { AppUpdate } from './device/app-update.js';
import { isGuestMode } from './device/hosting.js';
import { rememberPlace } from './device/last-place.js';
import { followVisibleArea } from './device/visible-area.js';
import { ignoreDoubleTaps } from './ui/double-tap.js';
import { keepFocus } from './ui/keep-focus.js';
import { NoticeBar } from './ui/notice-bar.js';
import { ProgressBar } from './ui/progress-bar.js';

/** Campaigns that are not on screen start syncing this much later, so that they do not delay the first roll. */
const RESUME_DELAY = 1500;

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
})
export class App {
  protected readonly storage = inject(DeviceStorage);
  protected readonly update = inject(AppUpdate);
  protected readonly isPostponed = signal(false);
  protected readonly isGuestMode = isGuestMode;
  private readonly campaigns = inject(Campaigns);

  constructor() {
    keepFocus();
    inject(DestroyRef).onDestroy(ignoreDoubleTaps());
    followVisibleArea();
    inject(AppInstall);
    inject(Router).events.subscribe((event) => {
      if (event instanceof NavigationEnd) rememberPlace(event.urlAfterRedirects);
    });
    if (isGuestMode) void import('./device/warm-cache.js').then(({ warmCache }) => warmCache());
    setTimeout(() => void this.campaigns.resume(), RESUME_DELAY);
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
