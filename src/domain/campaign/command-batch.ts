import { CampaignState, viewKey } from '../changes/campaign-state.js';
import { kindOf } from '../changes/change.js';
import type { Command, CommandContext, Draft } from '../changes/command.js';
import type { Kind, View } from '../changes/entity.js';
import { currentVersion } from '../changes/versions.js';
import { foldNext } from './fold.js';

/** Joins commands into one action, in which each sees what those before it have drafted. */
export class CommandBatch {
  readonly drafts: Draft[] = [];
  readonly state: CampaignState;
  private readonly views: Map<string, View>;
  private ids = 0;

  constructor(private readonly context: CommandContext) {
    this.views = context.state.copyOfViews();
    this.state = new CampaignState(context.state.id, this.views);
  }

  run(command: Command): Draft[] {
    const { context, views } = this;
    // Entities created in one action share a stamp, so a counter in their ids keeps them in creation order.
    const newId = (): string => `${(this.ids++).toString(36).padStart(4, '0')}${context.newId().slice(-17)}`;
    const drafts = command({ ...context, state: this.state, newId });
    for (const draft of drafts) {
      const [kind, id] = [kindOf(draft) as Kind, draft.entity];
      const envelope = {
        id: '',
        campaign: context.state.id,
        author: context.actor.id,
        action: 'staged',
        stamp: context.now,
      };
      const view = views.get(viewKey(kind, id)) ?? { kind, id, stamps: {} };
      views.set(
        viewKey(kind, id),
        foldNext(view, { ...draft, ...envelope, version: currentVersion(draft.type) }),
      );
      this.drafts.push(draft);
    }
    return drafts;
  }

  /** Runs a command that creates an entity, and returns the entity's id. */
  make(command: Command): string {
    return (this.run(command)[0] as Draft).entity;
  }

  /** Runs `work`. If it throws, drops its drafts and resets their entities to the state before the batch. */
  atomically<T>(work: () => T): T {
    const length = this.drafts.length;
    try {
      return work();
    } catch (error) {
      for (const draft of this.drafts.splice(length)) {
        const key = viewKey(kindOf(draft), draft.entity);
        const before = this.context.state.view(kindOf(draft) as Kind, draft.entity);
        if (before) this.views.set(key, before);
        else this.views.delete(key);
      }
      throw error;
    }
  }
}

/** A command that is made of the commands that `work` runs. */
export function batched(work: (batch: CommandBatch) => void): Command {
  return (context) => {
    const batch = new CommandBatch(context);
    work(batch);
    return batch.drafts;
  };
}
