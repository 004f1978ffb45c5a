import { openAppDatabase } from './data/storage/database-opening.js';
import { returnToLastPlace } from './device/last-place.js';
import { takeServerKeyFromLink } from './device/server-key-link.js';

// This file must stay small and free of Angular, since it starts the database while Angular is still loading.
takeServerKeyFromLink();
addEventListener('hashchange', takeServerKeyFromLink);
returnToLastPlace();
const [, campaign] = /\/campaign\/([\w-]+)/.exec(location.pathname) ?? [];
if (campaign) openAppDatabase(campaign);

// Angular needs the body, and this script is in the head.
const boot = (): void => {
  void import('./bootstrap.js');
  // The router would ask for this only after Angular has booted. It also reports a failure.
  if (campaign) import('./shell/campaign-routes.js').catch(() => undefined);
};
if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', boot);
else boot();
