import { chromium } from '@playwright/test';
import { build } from 'esbuild';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchOptions } from '../playwright.config.js';
import { Device } from '../support/device.js';
import { PHONE } from '../support/fixtures.js';
import { sleep } from './figures.js';

const SLOWDOWN = 4;
const FINGER_DOWN = 80;
const TIMEOUT = 15 * 60_000;

const inPageFolder = (name) => fileURLToPath(new URL(`page/${name}`, import.meta.url));

/** A browser with a profile on disk, since a private window keeps IndexedDB in memory. */
export class Phone {
  private readonly profile = mkdtempSync(join(tmpdir(), 'tableside-phone-'));
  private context;
  page;
  devTools;

  /** `addressOf` gives the address of a tab of the phone's campaign. */
  constructor(
    readonly addressOf,
    readonly campaign?,
  ) {}

  async switchOn() {
    this.context = await chromium.launchPersistentContext(this.profile, { ...launchOptions, ...PHONE });
    await this.context.addInitScript({ path: inPageFolder('stopwatch.js') });
    [this.page] = this.context.pages();
    this.devTools = await this.context.newCDPSession(this.page);
    return this;
  }

  /** Replaces the tab and stops the service worker, as happens when a phone drops the app. */
  async newTab() {
    const old = this.page;
    this.page = await this.context.newPage();
    this.devTools = await this.context.newCDPSession(this.page);
    await old.close();
    await this.devTools.send('ServiceWorker.enable');
    await this.devTools.send('ServiceWorker.stopAllWorkers');
    await this.devTools.send('ServiceWorker.disable');
  }

  /** The CPU time, in milliseconds, of every thread of every process that the browser has now. */
  async cpuTime() {
    const session = await this.context.browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    await session.detach();
    return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  }

  /** Throttles the CPU for `work` only, since throttling keeps a core busy even when the page is idle. */
  async slowly(work) {
    await this.devTools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    const result = await work();
    await this.devTools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
    return result;
  }

  async switchOff() {
    await this.context?.close();
    this.context = undefined;
  }

  async discard() {
    await this.switchOff();
    rmSync(this.profile, { recursive: true, force: true });
  }

  /** Joins, and returns the times from the tap until a skill can be rolled and until sync is complete. */
  async join(link) {
    await this.page.goto(link);
    await new Device(this.page).readyForOffline(TIMEOUT);
    const awaited = {
      canRoll: ['button.roll', ''],
      complete: ['[data-testid=sync-status]', 'Synced', TIMEOUT],
    };
    return this.timeTap(this.page.getByRole('button', { name: 'Join campaign' }), awaited);
  }

  async open(tab) {
    await this.page.goto(this.addressOf(tab));
    if (this.campaign)
      await this.page.getByTestId('sync-status').getByText('Synced').waitFor({ timeout: TIMEOUT });
  }

  /** Taps, and returns the time from `touchend` to the first paint matching each `[selector, pattern]`. */
  async timeTap(button, awaited) {
    const { x, y, width, height } = await button.boundingBox();
    await this.page.evaluate((each) => void (window.lap = window.stopwatch.fromTap(each)), awaited);
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await this.devTools.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await sleep(FINGER_DOWN);
    await this.devTools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    return this.page.evaluate(() => window.lap);
  }

  /** Leaves the app for a page in which its data layer can be called. */
  async loadProbe() {
    const { outputFiles } = await build({
      entryPoints: [inPageFolder('probe.ts')],
      bundle: true,
      write: false,
      minify: true,
      define: { ngDevMode: 'false' },
    });
    await this.page.goto(new URL('/theme.js', this.addressOf('roll')).href);
    await this.page.evaluate(outputFiles[0].text);
  }

  probe(name, ...args) {
    return this.page.evaluate(([key, ...rest]) => window.probe[key](...rest), [name, this.campaign, ...args]);
  }
}
