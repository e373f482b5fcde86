const NAMES: Record<string, string> = {
  hybrid: "Hybrid",
  "hybrid, adapted": "Hybrid, adapted",
  twiner: "TwiNER",
  lookup: "Lookup",
  "lookup --paper": "Lookup as published",
  "twiner --paper": "TwiNER as published",
};

/** A method's name on screen. An imported system keeps its own. */
export const systemName = (method: string) =>
  Object.hasOwn(NAMES, method) ? NAMES[method] : method;
