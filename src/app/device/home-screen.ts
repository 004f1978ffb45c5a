import { deviceLabel } from './device-label.js';

/** iOS makes no offer to install: a person adds the app from the share menu. */
export const installsByHand =
  /^iP(hone|ad)/.test(deviceLabel(navigator.userAgent, navigator.maxTouchPoints)) &&
  !(navigator as { standalone?: boolean }).standalone;
