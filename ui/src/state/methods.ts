import { TWINER_DEFAULTS, type Method } from "../backend";

export type MethodName = Method["name"];

const DEFAULTS: Record<MethodName, Method> = {
  hybrid: { name: "hybrid" },
  twiner: { name: "twiner", ...TWINER_DEFAULTS },
  lookup: { name: "lookup", paper: false, source: "offline" },
};

function storageKey(collection: number, name: string): string {
  return `${name} of ${collection}`;
}

/** A method with the settings that it last had in a collection. They outlive a restart. */
export function rememberedMethod(collection: number, name: MethodName): Method {
  const stored = localStorage.getItem(storageKey(collection, name));
  return { ...DEFAULTS[name], ...JSON.parse(stored ?? "{}") };
}

export function rememberMethod(collection: number, method: Method) {
  localStorage.setItem(storageKey(collection, method.name), JSON.stringify(method));
}

/** For a deleted collection, whose id a new one may get. */
export function forgetMethods(collection: number) {
  for (const name of Object.keys(DEFAULTS)) localStorage.removeItem(storageKey(collection, name));
}
