// A scrolling pane that remembers what it showed, so that Back returns to the same place.

const REMEMBERED = 20;

class Pane {
  #shown = null;
  #remembered = new Map();

  constructor(node) {
    this.node = node;
    // A hidden pane forgets how far it was scrolled, so this is noted on the way.
    node.addEventListener("scroll", () => this.#noteScroll());
    node.addEventListener("click", () => this.#noteScroll());
    node.addEventListener("focusin", ({ target }) => {
      if (target !== node) this.#shown.focused = target;
    });
  }

  #noteScroll() {
    if (this.node.offsetParent) this.#shown.scroll = this.node.scrollTop;
  }

  /** Calls `build` unless the key is remembered. Returns whether it did. */
  show(key, build) {
    const known = this.#remembered.get(key);
    const entry = known ?? { content: element("div", { class: "content" }, build()), scroll: 0 };
    this.#remembered.delete(key);
    this.#remembered.set(key, entry);
    if (this.#remembered.size > REMEMBERED)
      this.#remembered.delete(this.#remembered.keys().next().value);
    if (entry !== this.#shown) this.node.replaceChildren(entry.content);
    this.#shown = entry;
    this.node.scrollTop = entry.scroll;
    return !known;
  }

  /** On whatever had the focus here before. */
  focus() {
    const { focused } = this.#shown;
    (focused?.isConnected ? focused : this.node).focus({ preventScroll: true });
  }
}
