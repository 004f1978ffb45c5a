import { inject } from '@angular/core';
import { RedirectCommand, Router, type CanDeactivateFn, type ResolveFn, type Routes } from '@angular/router';
import { Campaigns } from './data/campaigns/campaigns.js';
import type { CampaignSession } from './data/session/campaign-session.js';
import { CampaignFrame } from './shell/campaign-frame.js';
import { RollTab } from './shell/tabs/roll-tab.js';
import { Notices } from './ui/notices.js';

const openSession: ResolveFn<CampaignSession> = async (route) => {
  const [campaigns, router, notices] = [inject(Campaigns), inject(Router), inject(Notices)];
  const session = await campaigns.open(route.paramMap.get('id') ?? '');
  if (session) return session;
  notices.warn('That campaign is not on this device. Ask its GM for an invite.');
  return new RedirectCommand(router.parseUrl('/'));
};

/** Makes the Back button close an open modal, as Android does natively. */
const closeModalFirst: CanDeactivateFn<unknown> = () => {
  const modal = document.querySelector<HTMLDialogElement>('dialog[open]');
  if (!modal || inject(Router).currentNavigation()?.trigger !== 'popstate') return true;
  modal.close();
  return false;
};

/** The frame and the Roll tab are in the first script, since loading them later would delay the first roll. */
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
    canDeactivate: [closeModalFirst],
    resolve: { session: openSession },
    component: CampaignFrame,
    children: [
      {
        path: 'roll',
        title: 'Roll · Tableside',
        component: RollTab,
      },
      {
        path: 'log',
        title: 'Log · Tableside',
        loadComponent: () => import('./features/log/log-pane.js').then((m) => m.LogPane),
      },
      {
        path: 'fight',
        title: 'Fight · Tableside',
        loadComponent: () => import('./shell/tabs/fight-tab.js').then((m) => m.FightTab),
      },
      {
        path: 'table',
        title: 'Table · Tableside',
        loadComponent: () => import('./features/people/people-screen.js').then((m) => m.PeopleScreen),
      },
      {
        path: 'luck',
        title: 'Luck · Tableside',
        loadComponent: () =>
          import('./features/statistics/statistics-screen.js').then((m) => m.StatisticsScreen),
      },
      {
        path: 'import',
        title: 'Import · Tableside',
        loadComponent: () => import('./features/import/import-screen.js').then((m) => m.ImportScreen),
      },
      {
        path: 'backup',
        title: 'Backup · Tableside',
        loadComponent: () => import('./features/backup/backup-screen.js').then((m) => m.BackupScreen),
      },
      {
        path: 'deleted',
        title: 'Deleted items · Tableside',
        loadComponent: () => import('./features/sheet/deleted-screen.js').then((m) => m.DeletedScreen),
      },
      { path: '**', redirectTo: 'roll' },
    ],
  },
  { path: '**', redirectTo: '' },
];
