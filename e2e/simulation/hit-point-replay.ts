/** Hit points worked out from raw changes. It shares no code with the app, so that one can catch the other out. */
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
    // One whose maximum is not the first thing known of it goes by rules that this does not model.
    if (op === 'maximum' && !creature.isOdd) creature.points = creature.most = amount;
    else if (!creature.most) creature.isOdd = true;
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
  return [...creatures].filter(([, { isOdd }]) => !isOdd);
}
