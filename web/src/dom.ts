// Typed DOM helpers.

/** Returns the first element that matches `selector`. Throws unless it is an instance of `type`. */
export function queryElement<T extends Element>(selector: string, type: new () => T): T {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`${selector} does not match an ${type.name}`);
  return element;
}

/** Creates an element. Strings in `children` become text nodes, so map text is never parsed as HTML. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
