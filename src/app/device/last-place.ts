import { readPreference, writePreference } from './preference.js';

const KEY = 'last-place';

/** The list of campaigns, a campaign's tab, or its table display. Forms and pages of details are not kept. */
const PLACE = /^\/(campaign\/\w+\/(roll|log|fight|table|display))?$/;

function isInstalled(): boolean {
  return (
    matchMedia('(display-mode: standalone)').matches ||
    (navigator as { standalone?: boolean }).standalone === true
  );
}

/** Call this with the router's URL after each navigation. */
export function rememberPlace(url: string): void {
  const [path = ''] = url.split(/[?#]/);
  if (PLACE.test(path) && isInstalled()) writePreference(KEY, path);
}

/** Call this before the router starts. It sends a launch of the installed app to where its owner left off. */
export function returnToLastPlace(): void {
  const place = readPreference(KEY) ?? '';
  if (isInstalled() && location.href === document.baseURI && PLACE.test(place))
    history.replaceState(null, '', `.${place}`);
}
