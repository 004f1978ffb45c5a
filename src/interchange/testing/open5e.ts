/** A made-up creature, in the shape of a reply of Open5e's API. */
export function apiCreature(name, more = {}) {
  return {
    key: name.toLowerCase().replaceAll(' ', '-'),
    name,
    size: { key: 'small', name: 'Small' },
    type: { key: 'fey', name: 'Fey' },
    challenge_rating: 0.25,
    hit_points: 9,
    hit_dice: '2d6 + 2',
    armor_class: 13,
    initiative_bonus: null,
    ability_scores: { strength: 8, dexterity: 14, constitution: 12 },
    saving_throws: {},
    skill_bonuses: { stealth: 4 },
    speed: { walk: 30, unit: 'feet' },
    actions: [
      {
        name: 'Reed Knife',
        action_type: 'ACTION',
        desc: 'Melee Attack Roll: +4, reach 5 ft. 5 (1d6 + 2) Slashing damage.',
        attacks: [{ to_hit_mod: 4, damage_type: { key: 'thunder' } }],
        legendary_action_cost: 1,
        usage_limits: null,
      },
    ],
    traits: [],
    ...more,
  };
}

/** The reply that the API gives for an address: `limit` creatures of the wanted document, and a link to the next. */
export function apiPage(address, creatures) {
  const url = new URL(address);
  const [page, limit] = [url.searchParams.get('page') ?? 1, url.searchParams.get('limit') ?? 50].map(Number);
  const document = { key: url.searchParams.get('document__key') };
  url.searchParams.set('page', `${page + 1}`);
  return {
    count: creatures.length,
    next: page * limit < creatures.length ? url.href : null,
    results: creatures.slice((page - 1) * limit, page * limit).map((each) => ({ document, ...each })),
  };
}

export function numberedCreatures(count) {
  return Array.from({ length: count }, (_, index) => apiCreature(`Newt ${index + 1}`));
}
