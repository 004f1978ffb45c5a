import { effect, inject, untracked } from '@angular/core';
import { Router } from '@angular/router';
import { Campaigns } from '../data/campaigns/campaigns.js';
import type { CampaignSession } from '../data/session/campaign-session.js';
import { Notices } from '../ui/notices.js';

/** Navigates to the home screen when another tab removes the campaign from this device. */
export function leaveWhenRemoved(session: () => CampaignSession): void {
  const [campaigns, router, notices] = [inject(Campaigns), inject(Router), inject(Notices)];
  const leave = async (): Promise<void> => {
    await router.navigateByUrl('/', { replaceUrl: true });
    notices.tell('That campaign was removed from this device in another tab.');
  };
  effect(() => {
    if (campaigns.isRemoved(session())) void untracked(leave);
  });
}
