import { expect, type Locator } from '@playwright/test';
import { Screen } from './screen.js';

const MOST_STOPS = 80;

/** Operates a device by keyboard only, never with a pointer or by setting the focus. */
export class Keys extends Screen {
  /** Tabs until `target` has the focus, and checks that it is in view with a focus outline. */
  async reach(target: Locator) {
    await expect(target).toBeEnabled();
    const element = await target.elementHandle();
    for (let stops = 0; stops < MOST_STOPS; stops++) {
      const key = await element?.evaluate((wanted) => {
        const focused = document.activeElement as Element;
        if (focused === wanted) return undefined;
        return wanted.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING
          ? 'Shift+Tab'
          : 'Tab';
      });
      if (!key) break;
      await this.page.keyboard.press(key);
    }
    await expect(target).toBeFocused();
    await expect(target).toBeInViewport();
    await expect(target).toHaveCSS('outline-style', 'solid');
  }

  async press(target: string | RegExp | Locator, key = 'Enter') {
    await this.reach(typeof target === 'string' || target instanceof RegExp ? this.button(target) : target);
    await this.page.keyboard.press(key);
  }

  /** Replaces what a field holds. */
  async type(label: string, text: string) {
    await this.press(this.page.getByRole('textbox', { name: label, exact: true }), 'ControlOrMeta+a');
    await this.page.keyboard.type(text);
  }

  /** Sends the open dialog's form. The focus must come back to a control of the page. */
  async submit() {
    await this.page.keyboard.press('Enter');
    await expect(this.page.locator('dialog')).toHaveCount(0);
    await expect(this.page.locator(':is(a, button):focus')).toBeVisible();
  }

  override async goTo(tab: 'Roll' | 'Log' | 'Fight' | 'Table') {
    const link = this.page.getByRole('navigation').locator(`a[href$="/${tab.toLowerCase()}"]`);
    await this.press(link);
    await expect(link).toHaveAttribute('aria-current', 'page');
  }
}
