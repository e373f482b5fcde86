import { backend, type Query } from "../backend";

/** What the Posts screen lists: a query's posts, or those of them that an entity does not count. */
export interface Listing {
  query: Query;
  uncounted?: string;
}

export function pageOf(
  collection: number,
  { query, uncounted }: Listing,
  offset: number,
  count: number,
) {
  if (uncounted === undefined) return backend.posts(collection, query, offset, count);
  return backend.uncountedPosts(collection, query, uncounted, offset, count);
}
