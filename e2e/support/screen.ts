import { expect, type Page } from '@playwright/test';

/** The base class of the page objects. */
export class Screen {
  constructor(readonly page: Page) {}

  get dialog() {
    return this.page.getByRole('dialog');
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async tap(name: string | RegExp) {
    await this.button(name).click();
  }

  /** Taps a button of the open dialog, and waits for that to close. */
  async confirm(name: string) {
    await this.dialog.getByRole('button', { name, exact: true }).click();
    await expect(this.page.locator('dialog')).toHaveCount(0);
  }

  async goTo(tab: 'Roll' | 'Log' | 'Fight' | 'Table') {
    const link = this.page.getByRole('navigation').locator(`a[href$="/${tab.toLowerCase()}"]`);
    await link.click();
    await expect(link).toHaveAttribute('aria-current', 'page');
  }
}
