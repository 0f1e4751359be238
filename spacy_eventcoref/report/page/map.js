// The map: an outline that the page holds, a dot for each place, and each place's rows.

// The drawing's own units. It is scaled to the pane.
const [MAP_WIDTH, MAP_HEIGHT] = [600, 340];
// In degrees of latitude.
const [NARROWEST_VIEW, FIRST_VIEW, WIDEST_VIEW] = [1.5, 14, 210];
const MAP_MARGIN = 1.3;
const MOST_LABELS = 14;
const [LETTER_WIDTH, LABEL_HEIGHT] = [7.4, 15];
const DRAG_PIXELS = 4;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** How much narrower a degree of longitude is drawn. A view of the world is not squeezed. */
const squeezeOf = ({ latitude, span }) =>
  Math.cos((clamp(Math.abs(latitude) * (1 - span / WIDEST_VIEW), 0, 65) * Math.PI) / 180);

/** A view is a centre, and the `span` of latitude that it shows. This one holds all the places. */
function viewAround(places) {
  const middle = (values) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return [(low + high) / 2, high - low];
  };
  const [latitude, height] = middle(places.map((place) => place.latitude));
  const [longitude, width] = middle(places.map((place) => place.longitude));
  const needed = MAP_MARGIN * Math.max(height, (width * MAP_HEIGHT) / MAP_WIDTH);
  return { latitude, longitude, span: clamp(needed, FIRST_VIEW, WIDEST_VIEW) };
}

/** The drawing's units in a degree of longitude and in one of latitude. */
const scalesOf = (view) => [(squeezeOf(view) * MAP_HEIGHT) / view.span, MAP_HEIGHT / view.span];

function project(view, { latitude, longitude }) {
  const [across, down] = scalesOf(view);
  return [
    MAP_WIDTH / 2 + (longitude - view.longitude) * across,
    MAP_HEIGHT / 2 - (latitude - view.latitude) * down,
  ];
}

/** The names of the first dots in view, where they cover no earlier name. */
function labelsOf(dots) {
  const boxes = [];
  for (const { place, x, y, radius } of dots) {
    const width = LETTER_WIDTH * place.name.length;
    const left = x + radius + width + 3 > MAP_WIDTH ? x - radius - width - 2 : x + radius + 2;
    const covers = (box) =>
      Math.abs(box.y - y) < LABEL_HEIGHT && box.left < left + width && left < box.left + box.width;
    if (!boxes.some(covers)) boxes.push({ left, y, width, name: place.name });
    if (boxes.length === MOST_LABELS) break;
  }
  return boxes.map(({ left, y, name }) => shape("text", { x: left, y: y + 4 }, name));
}

/** The list below has the same links, so the keyboard and screen readers pass the dots by. */
function dotOf({ place, items, x, y, radius }, { address, noun }) {
  const isChosen = place.id === address.place;
  const classes = ["dot", place.isArea && "area", isChosen && "current"].filter(Boolean).join(" ");
  return shape(
    "a",
    { href: addressOf({ place: isChosen ? null : place.id }), class: classes, tabindex: -1 },
    shape("title", {}, `${place.id}: ${counted(items.length, ...noun)}`),
    shape("circle", { cx: x, cy: y, r: radius }),
  );
}

function dotsIn(view, groups) {
  const most = groups[0][1].length;
  return groups
    .map(([place, items]) => {
      const [x, y] = project(view, place);
      return { place, items, x, y, radius: 3.5 + 8 * Math.sqrt(items.length / Math.max(most, 12)) };
    })
    .filter(({ x, y }) => x > 0 && x < MAP_WIDTH && y > 0 && y < MAP_HEIGHT);
}

/** Calls `move` with each step of a drag, in the drawing's units. A drag follows no link. */
function onDrag(node, move) {
  let last = null;
  node.addEventListener("pointerdown", (press) => (last = press));
  node.addEventListener("dragstart", (drag) => drag.preventDefault());
  node.addEventListener("pointermove", (now) => {
    if (!now.buttons || !last) return;
    const [across, down] = [now.clientX - last.clientX, now.clientY - last.clientY];
    if (!node.hasPointerCapture(now.pointerId) && Math.hypot(across, down) < DRAG_PIXELS) return;
    node.setPointerCapture(now.pointerId);
    const scale = MAP_WIDTH / node.getBoundingClientRect().width;
    last = now;
    move(across * scale, down * scale);
  });
}

// Choosing a place builds the list anew, and the map must stay where the reader left it.
let mapState = null;

function mapFigure(groups, caption, listing) {
  const key = addressOf({ place: null });
  const fitted = viewAround(groups.map(([place]) => place));
  if (mapState?.key !== key) mapState = { key, view: fitted };
  const state = mapState;
  const { unit } = data.outline;
  const layer = (name) => shape("path", { class: name, d: data.outline[name] });
  const ground = shape("g", {}, ["land", "states", "borders"].map(layer));
  const marks = shape("g", {});
  const box = `0 0 ${MAP_WIDTH} ${MAP_HEIGHT}`;
  const drawing = shape("svg", { viewBox: box, "aria-hidden": true }, ground, marks);

  function look(changes) {
    const view = { ...state.view, ...changes };
    view.span = clamp(view.span, NARROWEST_VIEW, WIDEST_VIEW);
    view.latitude = clamp(view.latitude, -85, 85);
    view.longitude = clamp(view.longitude, -180, 180);
    state.view = view;
    const scales = scalesOf(view).map((scale) => scale * unit);
    const origin = project(view, { latitude: 0, longitude: 0 });
    ground.setAttribute("transform", `translate(${origin}) scale(${scales})`);
    const dots = dotsIn(view, groups);
    const chosen = dots.filter(({ place }) => place.id === listing.address.place);
    const labels = labelsOf([...chosen, ...dots]);
    marks.replaceChildren(...dots.map((dot) => dotOf(dot, listing)), ...labels);
  }
  onDrag(drawing, (across, down) => {
    const { latitude, longitude } = state.view;
    const [wide, high] = scalesOf(state.view);
    look({ latitude: latitude + down / high, longitude: longitude - across / wide });
  });
  const zoom = (label, name, factor) =>
    button(label, { "aria-label": name, title: name }, () => {
      const chosen = named(data.places, listing.address.place) ?? state.view;
      look({ ...only(chosen, ["latitude", "longitude"]), span: state.view.span * factor });
    });
  const controls = [
    zoom("+", "Zoom in", 1 / 2),
    zoom("−", "Zoom out", 2),
    button("Fit", { title: "Show all places" }, () => look(fitted)),
  ];
  // A remembered list comes back with a map that has since been moved.
  drawing.addEventListener("shown", () => look({}));
  return element(
    "figure",
    { class: "map" },
    drawing,
    element("div", { class: "controls" }, controls),
    element("figcaption", { class: "aside" }, caption),
  );
}

const byPoint = (items) => largestFirst(groupBy(items, ({ point }) => (point ? [point] : [])));

function map(found, listing) {
  const { address, find, noun } = listing;
  const all = address.place === null ? found : find({ ...address, place: null });
  const points = byPoint(all);
  const held = all.filter((item) => item.point).length;
  const caption =
    `${NUMBER.format(held)} of ${counted(all.length, ...noun)} in ${counted(points.length, "place")}.` +
    (points.some(([place]) => place.isArea) ? " A ring is a whole country or region." : "");
  const groups = byPoint(found).map(([{ id }, items]) => ({
    title: id,
    items,
    filter: { place: id },
  }));
  const nowhere = found.filter((item) => !item.point);
  if (nowhere.length) groups.push({ title: "Not on the map", items: nowhere });
  return [
    held ? mapFigure(points, caption, listing) : notice("None of these has a known place."),
    groupList(groups, listing, "places"),
  ];
}
