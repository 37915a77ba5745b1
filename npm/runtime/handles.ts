declare const kind: unique symbol;

/** An object inside the WebAssembly module. It is freed by `delete()`, or else when this is garbage collected. */
export interface Handle<Kind extends string> {
  readonly [kind]: Kind;
  delete(): void;
  isDeleted(): boolean;
}

declare const result: unique symbol;

export interface JobHandle<Result> extends Handle<'BoundJob'> {
  readonly [result]: Result;
}

/** Frees the object now. Garbage collection does not notice WebAssembly memory, so large objects should not wait for it. */
export function release(handle: Handle<string>): void {
  if (!handle.isDeleted()) handle.delete();
}

// Enough for a service that takes turns among its models, and few enough that large ones fit together.
const MOST_OPEN_MODELS = 64;
/** The least recently used comes first. */
const openModels = new Set<Handle<string>>();

/**
 * For an object that never changes and can be made again from plain data, such as a model. It is made at once, and the
 * function gives its handle, which must not be kept. Only the latest few stay in the module's memory, because the
 * garbage collector frees nothing there until the program yields.
 */
export function reopenable<Kind extends string>(open: () => Handle<Kind>): () => Handle<Kind> {
  let handle = open();
  const use = () => {
    if (handle.isDeleted()) handle = open();
    openModels.delete(handle);
    openModels.add(handle);
    if (openModels.size > MOST_OPEN_MODELS) {
      const [oldest] = openModels;
      openModels.delete(oldest);
      release(oldest);
    }
    return handle;
  };
  use();
  return use;
}
