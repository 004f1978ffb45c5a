import { inject } from '@angular/core';
import { RedirectCommand, Router, type ResolveFn, type Routes } from '@angular/router';
import { Campaigns } from './data/campaigns/campaigns.js';
import type { CampaignSession } from './data/session/campaign-session.js';
import { Notices } from './ui/notices.js';

const openSession: ResolveFn<CampaignSession> = async (route) => {
  const [campaigns, router, notices] = [inject(Campaigns), inject(Router), inject(Notices)];
  const session = await campaigns.open(route.paramMap.get('id') ?? '');
  if (session) return session;
  notices.warn('That campaign is not on this device. Ask its GM for an invite.');
  return new RedirectCommand(router.parseUrl('/'));
};

export const routes: Routes = [
  {
    path: '',
    title: 'Tableside',
    loadComponent: () => import('./features/home/home.js').then((m) => m.Home),
  },
  {
    path: 'join',
    title: 'Join · Tableside',
    loadComponent: () => import('./features/join/join.js').then((m) => m.Join),
  },
  {
    path: 'restore',
    title: 'Restore · Tableside',
    loadComponent: () => import('./features/backup/restore-screen.js').then((m) => m.RestoreScreen),
  },
  {
    path: 'campaign/:id/display',
    title: 'Table display · Tableside',
    resolve: { session: openSession },
    loadComponent: () => import('./shell/display-frame.js').then((m) => m.DisplayFrame),
  },
  {
    path: 'campaign/:id',
    resolve: { session: openSession },
    loadChildren: () => import('./shell/campaign-routes.js').then((m) => m.campaignRoutes),
  },
  { path: '**', redirectTo: '' },
];
