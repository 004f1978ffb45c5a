import type { Kysely } from 'kysely';
import { createChangeTables } from './001-changes.js';
import { addCampaignStanding } from './002-campaign-standing.js';
import { addApiTables } from './003-api.js';
import { addUsage } from './004-usage.js';
import { addArrivals } from './005-arrivals.js';

export type ServerStep = (db: Kysely<unknown>) => Promise<void>;

/** A step's number is its place here, from 1. Append, and never edit. */
export const serverSteps: readonly ServerStep[] = [
  createChangeTables,
  addCampaignStanding,
  addApiTables,
  addUsage,
  addArrivals,
];
