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

  /** Calls `build` unless the key is remembered and `mayRecall`. Returns whether it did. */
  show(key, build, mayRecall = true) {
    const known = mayRecall ? this.#remembered.get(key) : undefined;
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

  /** Scrolls to a node that is out of sight, and makes it the one that `focus` goes to. */
  reveal(target) {
    const [box, frame] = [target, this.node].map((node) => node.getBoundingClientRect());
    const isHidden = box.top < frame.top || box.bottom > frame.bottom;
    if (isHidden) target.scrollIntoView({ block: "center" });
    this.#noteScroll();
    this.#shown.focused = target;
  }

  /** On whatever had the focus here before. */
  focus() {
    const { focused } = this.#shown;
    (focused?.isConnected ? focused : this.node).focus({ preventScroll: true });
  }
}
