// What only a campaign needs. `Campaigns` fetches it when there is one, which keeps the first screen light.
export { foundCampaign } from '../../../domain/campaign/roster/campaign-commands.js';
export { ENVIRONMENT } from '../sync/browser-environment.js';
export { CampaignSession } from '../session/campaign-session.js';
export { foundersSeat } from './founders-seat.js';
export { ViewStore, viewRowId } from '../storage/view-store.js';
