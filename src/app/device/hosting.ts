/** Over plain http a browser allows no service worker, installing, camera, clipboard or wake lock. */
export const isGuestMode = !isSecureContext;

/** `tableside export-app` adds this tag to its static copy of the app, which has no server of its own. */
const exported = document.querySelector<HTMLMetaElement>('meta[name="tableside-server"]');

/** The address of this app, if it is on a static host. */
export const staticAppUrl = exported ? document.baseURI : undefined;

/** Where a campaign is shared unless the GM names another server. A static host may offer none. */
export const defaultServer = exported ? exported.content || undefined : document.baseURI;
