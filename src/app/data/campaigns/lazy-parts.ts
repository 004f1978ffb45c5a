// `Campaigns` imports this code lazily, once there is a campaign, to keep the initial bundle small.
export { foundCampaign } from '../../../domain/campaign/roster/campaign-commands.js';
export { ENVIRONMENT } from '../sync/browser-environment.js';
export { CampaignSession } from '../session/campaign-session.js';
export { createOwnerSeat } from './owner-seat.js';
export { ViewStore, viewRowId } from '../storage/view-store.js';
