import { readPreference, writePreference } from './preference.js';

const KEY = 'server-key';
const IN_LINK = /^#key=([\w-]{1,200})$/;

/** The address that the server prints has its key after `#key=`. It is taken out, so that it is not passed on. */
export function takeServerKeyFromLink(event?: HashChangeEvent): void {
  const key = IN_LINK.exec(new URL(event?.newURL ?? location.href).hash)?.[1];
  if (!key) return;
  rememberServerKey(key);
  history.replaceState(history.state, '', location.pathname + location.search);
}

export function rememberServerKey(key: string): void {
  writePreference(KEY, key);
}

/** The key of the app's usual server, which must never be sent to another. */
export function rememberedServerKey(): string | undefined {
  return readPreference(KEY);
}
