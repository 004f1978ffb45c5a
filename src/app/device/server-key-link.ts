import { readPreference, writePreference } from './preference.js';

const KEY = 'server-key';
const IN_LINK = /^#key=([\w-]{1,200})$/;

/** Stores the server key from a `#key=` link, and strips it from the URL so that it is not passed on. */
export function takeServerKeyFromLink(event?: HashChangeEvent): void {
  const key = IN_LINK.exec(new URL(event?.newURL ?? location.href).hash)?.[1];
  if (!key) return;
  rememberServerKey(key);
  history.replaceState(history.state, '', location.pathname + location.search);
}

export function rememberServerKey(key: string): void {
  writePreference(KEY, key);
}

/** The key of the app's usual server. It must never be sent to another server. */
export function rememberedServerKey(): string | undefined {
  return readPreference(KEY);
}
