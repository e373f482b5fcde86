import type { EntityType, Order } from "../backend";

export const TYPES: [code: EntityType, one: string, many: string][] = [
  ["PER", "Person", "People"],
  ["LOC", "Place", "Places"],
  ["ORG", "Organisation", "Organisations"],
  ["MISC", "Event, work or product", "Events, works, products"],
];

export const ORDERS: Record<Order, string> = {
  posts: "Posts",
  rise: "Rising",
  central: "Central",
  score: "Score",
};
