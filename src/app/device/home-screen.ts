import { deviceLabel } from './device-label.js';

/** Whether the user must install the app from the share menu, because iOS has no install prompt. */
export const needsManualInstall =
  /^iP(hone|ad)/.test(deviceLabel(navigator.userAgent, navigator.maxTouchPoints)) &&
  !(navigator as { standalone?: boolean }).standalone;
