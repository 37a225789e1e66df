/** A seeded source of choices. */
export function seeded(seed) {
  const share = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (bound) => Math.floor(share() * bound);
  return { share, below, pick: (items) => items[below(items.length)] };
}
