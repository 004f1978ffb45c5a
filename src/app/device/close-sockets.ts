/**
 * A browser keeps no page with an open WebSocket in its back/forward cache, so going back would start the
 * app afresh and lose whatever was half typed. This closes every socket as the page is left. Whoever opened
 * one hears of that as of any lost connection. Call it once, before any socket is opened.
 */
export function closeSocketsOnPageHide(): void {
  window.WebSocket = class extends WebSocket {
    constructor(url: string | URL, protocols?: string | string[]) {
      super(url, protocols);
      const close = (): void => this.close();
      addEventListener('pagehide', close);
      this.addEventListener('close', () => removeEventListener('pagehide', close));
    }
  };
}
