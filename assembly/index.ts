// The core's exports. It allocates nothing: callers lay out memory from `heapBase()` upwards.

/** The first address that is not taken by the core's own constants. */
export function heapBase(): usize {
  return __heap_base;
}

export * from "./mltm/joint-exports";
export * from "./mltm/marginal-exports";
export { approximate, exactExp, exactLog } from "./math/scalar";
export * from "./math/draws";
export * from "./bayes/documents";
export * from "./bayes/weights";
export * from "./tracing/index";
export * from "./baselines/exports";
export * from "./maps/index";
