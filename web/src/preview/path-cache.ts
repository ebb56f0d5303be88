/** Parses the SVG path data of each model object at most once. */
export class PathCache {
  readonly #paths = new WeakMap<object, Path2D>();

  getPath(owner: { path: string }): Path2D {
    const path = this.#paths.get(owner) ?? new Path2D(owner.path);
    this.#paths.set(owner, path);
    return path;
  }
}
