import type { EntityType } from "../backend";

export const TYPES: [code: EntityType, one: string, many: string][] = [
  ["PER", "Person", "People"],
  ["LOC", "Place", "Places"],
  ["ORG", "Organisation", "Organisations"],
  ["MISC", "Event, work or product", "Events, works, products"],
];
