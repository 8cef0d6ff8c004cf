import * as loader from "@assemblyscript/loader";
import { InputError } from "../text/errors.ts";
import { CORE_BASE64 } from "./built/core.ts";

const PAGE_BYTES = 65536;
const FEWEST_PAGES = 256;
/** 32-bit WebAssembly addresses 4 GiB; the last page is left so that no end pointer wraps. */
export const MEMORY_LIMIT_BYTES = 65535 * PAGE_BYTES;

type Elements = Float32Array | Float64Array | Int32Array | Uint32Array | Uint16Array | Uint8Array;

interface ElementsType<T extends Elements> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
}

/** A typed array in the core's memory. */
export interface Region<T extends Elements> {
  readonly pointer: number;
  readonly length: number;
  /** A live view. Allocating may detach it, so take it afresh rather than keeping it. */
  view(): T;
}

/** One instance of the core with a memory of its own, which is freed with this object. */
export class Core<Kernels> {
  readonly kernels: Kernels;
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  #top: number;

  /**
   * With `shared`, workers can instantiate `module` over the same `memory`. A `roomy` one seldom has
   * to grow, which matters beside long loops in JavaScript: once any memory has grown under several
   * views, V8 checks every typed array at each use.
   */
  constructor(shared = false, roomy = false) {
    this.module = compiledModule(shared);
    this.memory = largestMemory(shared, roomy ? FEWEST_PAGES : 1);
    // The instance's own exports, as the loader's wrappers cost more than a short kernel does.
    const { exports } = loader.instantiateSync(this.module, { env: { memory: this.memory } })
      .instance;
    this.kernels = exports as Kernels;
    this.#top = (exports.heapBase as () => number)();
  }

  /** Reserves `length` zeroed elements, on cache lines of their own. */
  allocate<T extends Elements>(type: ElementsType<T>, length: number): Region<T> {
    const pointer = Math.ceil(this.#top / 64) * 64;
    const top = pointer + length * type.BYTES_PER_ELEMENT;
    this.#reserve(top);
    this.#top = top;
    return this.region(type, pointer, length);
  }

  /** Memory that is reserved already. */
  region<T extends Elements>(type: ElementsType<T>, pointer: number, length: number): Region<T> {
    let last: T | undefined;
    // A view that has been detached is empty.
    const view = (): T =>
      last?.length ? last : last = new type(this.memory.buffer, pointer, length);
    return { pointer, length, view };
  }

  /** Reserves zeroed room that the core has measured, seen as floats. */
  room(bytes: number): Region<Float32Array> {
    return this.allocate(Float32Array, bytes / Float32Array.BYTES_PER_ELEMENT);
  }

  /** Reserves a region that holds a copy of `values`. */
  copy<T extends Elements>(type: ElementsType<T>, values: ArrayLike<number>): Region<T> {
    const region = this.allocate(type, values.length);
    region.view().set(values);
    return region;
  }

  /** Lays out a struct of 32-bit fields, in the order of its class in assembly/. */
  struct(fields: ArrayLike<number>): number {
    return this.copy(Uint32Array, fields).pointer;
  }

  /** Returns a function that takes back whatever has been allocated since. */
  mark(): () => void {
    const top = this.#top;
    return () => this.#release(top);
  }

  /** Runs `work`, then takes back whatever it allocated. */
  scratch<T>(work: () => T): T {
    const release = this.mark();
    try {
      return work();
    } finally {
      release();
    }
  }

  /** The same for work that waits. Nothing else may allocate meanwhile. */
  scratchAsync<T>(work: () => Promise<T>): Promise<T> {
    const release = this.mark();
    return work().finally(release);
  }

  #release(top: number): void {
    new Uint8Array(this.memory.buffer, top, this.#top - top).fill(0);
    this.#top = top;
  }

  #reserve(bytes: number): void {
    const missing = bytes - this.memory.buffer.byteLength;
    if (missing <= 0) return;
    const needs = `This job needs at least ${gibibytes(bytes)} of WebAssembly memory`;
    if (bytes > MEMORY_LIMIT_BYTES) throw new InputError(`${needs}, and the limit is 4 GiB.`);
    try {
      this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    } catch (cause) {
      throw new InputError(`${needs}, which this machine refused.`, { cause });
    }
  }
}

/** A runtime may set aside the whole maximum at once, and on a phone refuse 4 GiB. */
function largestMemory(shared: boolean, initial: number): WebAssembly.Memory {
  for (let maximum = 65536;; maximum /= 2) {
    try {
      return new WebAssembly.Memory({ initial, maximum, shared });
    } catch (error) {
      if (maximum <= FEWEST_PAGES) throw error;
    }
  }
}

/** The exports that touch no memory. Sizes are in bytes, and are described in assembly/. */
interface Functions {
  exactExp(x: number): number;
  exactLog(x: number): number;
  chainBytes(coordinates: number): number;
  levelRowBytes(levels: number): number;
  logLikelihoodOffset(): number;
  tileRoomBytes(skills: number, levels: number, bundles: number): number;
  gridTableBytes(items: number, vectors: number): number;
  learnedBytes(): number;
  settingsBytes(): number;
  openLogit(): number;
  blocksOf(items: number): number;
  windowNodes(): number;
  patternTableBytes(items: number, vectors: number): number;
  curveBytes(): number;
}

let functions: Functions | undefined;

export function coreFunctions(): Functions {
  return functions ??= new Core<Functions>().kernels;
}

export function gibibytes(bytes: number): string {
  return `${(bytes / 2 ** 30).toFixed(1)} GiB`;
}

const modules: { plain?: WebAssembly.Module; shared?: WebAssembly.Module } = {};

function compiledModule(shared: boolean): WebAssembly.Module {
  return modules[shared ? "shared" : "plain"] ??= compile(shared);
}

function compile(shared: boolean): WebAssembly.Module {
  const binary = atob(CORE_BASE64);
  // A plain loop, as `Uint8Array.from` with a function takes milliseconds of each start.
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  if (shared) {
    // The kernels use no atomics, so the shared build differs in one flag of the memory import.
    const memoryImport = "\x03env\x06memory\x02";
    bytes[binary.indexOf(memoryImport) + memoryImport.length] |= 0b10;
  }
  return new WebAssembly.Module(bytes);
}
