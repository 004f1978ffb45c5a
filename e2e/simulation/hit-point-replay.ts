/** Computes hit points from raw changes. It shares no code with the app, so each checks the other. */
export function replayHitPoints(changes) {
  const undone = changes
    .filter(({ type }) => type.endsWith('.retracted'))
    .map(({ entity, payload }) => entity + payload.action);
  const counted = changes
    .filter(({ type }) => type === 'vitals.changed' || type === 'encounter.vitals-changed')
    .filter(({ entity, action }) => !undone.includes(entity + action))
    .sort((a, b) => a.stamp - b.stamp || (a.id < b.id ? -1 : 1));

  const creatures = new Map();
  for (const { payload } of counted) {
    const id = payload.character ?? payload.combatant;
    const { op, amount } = payload.change;
    const creature = creatures.get(id) ?? creatures.set(id, { temporary: 0 }).get(id);
    // Skip a creature whose first change does not set its maximum: those rules are not modelled here.
    if (op === 'maximum' && !creature.isUnmodelled) creature.points = creature.most = amount;
    else if (!creature.most) creature.isUnmodelled = true;
    else if (op === 'set') creature.points = Math.min(amount, creature.most);
    else if (op === 'heal') creature.points = Math.min(creature.points + amount, creature.most);
    else if (op === 'temporary' && (amount === 0 || amount > creature.temporary)) creature.temporary = amount;
    else if (op === 'damage') {
      for (let point = 0; point < amount; point++) {
        if (creature.temporary > 0) creature.temporary--;
        else if (creature.points > 0) creature.points--;
      }
    }
  }
  return [...creatures].filter(([, { isUnmodelled }]) => !isUnmodelled);
}
