import type { Provider } from '@angular/core';
import { ɵSharedStylesHost as SharedStylesHost } from '@angular/platform-browser';

type StylesHost = Pick<SharedStylesHost, 'addStyles' | 'removeStyles'>;

/**
 * Angular adds components' styles as style elements, which a strict content security policy forbids. Its
 * own answer, a nonce, cannot work in a page that is cached for offline use. Constructed sheets need none.
 * The token is not public, so every journey fails on a breach of the policy in case an update moves it.
 */
export function provideAdoptedStyles(): Provider {
  const known = new Set<string>();
  const host: StylesHost = {
    addStyles(styles) {
      for (const css of styles.filter((each) => !known.has(each))) {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(css);
        document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
        known.add(css);
      }
    },
    // Each sheet is scoped to its component, so it can stay.
    removeStyles: () => undefined,
  };
  return { provide: SharedStylesHost, useValue: host };
}
