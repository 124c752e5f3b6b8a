// The map's page: its layers, markers, search and scale bar, the voxel under the pointer, and the
// address that shares a view. What people read and type is in the game's coordinates.
/// <reference path="map-layer.d.ts" />
/// <reference path="search.d.ts" />
"use strict";
(() => {
  const CLOSEST_SCALE = 32; // pixels a voxel; past the last tiles, they are magnified
  const SCALE_BAR_PIXELS = 110;
  const MOST_LABELS = 40; // in view at once; with more, a label shows only under the pointer
  const MOST_MARKERS = 1000; // in view at once
  const REFRESH_SECONDS = 30;
  const AT_ONCE = { animate: false, reset: true }; // Leaflet's options for a jump
  const TITLES = new Map([["overworld", "Overworld"], ["nether", "Nether"], ["end", "The End"],
    ["top", "From above"], ["isometric", "Isometric"]]);

  const L = Reflect.get(window, "L");
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const dimensions = /** @type {HTMLSelectElement} */ (byId("dimension"));
  const views = /** @type {HTMLSelectElement} */ (byId("view"));
  const search = /** @type {HTMLInputElement} */ (byId("search"));
  const map = L.map("map", { crs: L.CRS.Simple, zoomControl: false, fadeAnimation: false });
  L.control.zoom({ position: "topright" }).addTo(map);

  /** @type {MapData} */ let site;
  /** @type {MapLayer} */ let layer;
  /** @type {{remove(): void} | undefined} */ let tiles;
  /** The point in the middle of the view, and the pixels across a voxel. Switching layers keeps
   * them. @type {(WorldPoint & {scale: number}) | null} */
  let place = null;
  let movingItself = false;
  /** Where the pointer is on the screen, or null for the middle. @type {L.Point | null} */
  let pointer = null;

  /** Converts a point's z between the game's axes and voxshot's. A voxel's z is that of its
   * middle, rounded down. @param {number} z */
  const mirrored = (z) => site.mirrors_z ? -z : z;
  /** Whole numbers name a block, so they stand for its middle. @param {number} value */
  const middle = (value) => Number.isInteger(value) ? value + 0.5 : value;
  const currentScale = () => layer.data.scale * 2 ** (map.getZoom() - layer.data.maxzoom);

  /** @param {string} text */
  function notify(text) {
    byId("notice").textContent = text;
    byId("notice").hidden = !text;
  }

  /** Returns a function that runs `find` and passes its result to `use`, unless it has been called
   * again meanwhile. @template T @param {() => Promise<T>} find @param {(found: T) => void} use */
  function latestOnly(find, use) {
    let calls = 0;
    return async () => {
      const call = ++calls, found = await find();
      if (call === calls) use(found);
    };
  }

  const showPosition = latestOnly(
    () => layer.voxelAt(pointer ? map.containerPointToLatLng(pointer) : map.getCenter()),
    (voxel) => {
      byId("position").hidden = !voxel;
      byId("position").textContent =
        voxel ? `x ${voxel.x}   y ${voxel.y}   z ${Math.floor(mirrored(voxel.z + 0.5))}` : "";
    });

  /** @param {L.Point | null} point */
  function movePointer(point) {
    pointer = point;
    byId("crosshair").hidden = point !== null;
    if (layer) showPosition();
  }

  function showScaleBar() {
    const pixelsABlock = currentScale() / (layer.data.direction ? Math.SQRT2 : 1);
    const most = SCALE_BAR_PIXELS / pixelsABlock, power = 10 ** Math.floor(Math.log10(most));
    const blocks = power * ([5, 2].find((step) => step * power <= most) ?? 1);
    byId("scale-bar").style.width = `${blocks * pixelsABlock}px`;
    byId("scale-text").textContent = `${blocks.toLocaleString("en")} block${blocks === 1 ? "" : "s"}`;
  }

  function writeAddress() {
    if (!place) return;
    const { dimension, view } = layer.data;
    const [x, y, z] = [place.x, place.y, mirrored(place.z)].map((value) => value.toFixed(1));
    const scale = String(place.scale);
    history.replaceState(null, "", `#${new URLSearchParams({ dimension, view, x, y, z, scale })}`);
  }

  /** Takes `place` from the view. Its height comes later, and moves it only along the ray. */
  function notePlace() {
    const centre = map.getCenter(), from = layer, scale = currentScale();
    const noted = place = { ...from.unproject(centre, place?.y ?? from.data.min[1]), scale };
    writeAddress();
    from.voxelAt(centre).then((voxel) => {
      if (!voxel || place !== noted) return;
      place = { ...from.unproject(centre, voxel.y + 1), scale };
      writeAddress();
    });
  }

  /** @param {MarkerData} marker */
  async function pointOf({ position: [x, y, z] }) {
    const point = { x: middle(x), z: mirrored(middle(z)) };
    return { ...point, y: y ?? await layer.groundAt(point.x, point.z) ?? layer.data.min[1] };
  }

  /** The markers of the layer, with Leaflet's object once they have been in view.
   * @type {{data: MarkerData, at: LatLng, shown?: L.Marker}[]} */
  let markers = [];

  /** @param {MarkerData} data @param {LatLng} at */
  function makeMarker(data, at) {
    const label = document.createElement("span");
    label.textContent = data.name;
    const icon = L.divIcon({ className: `marker ${data.kind}`, html: label, iconSize: [14, 14] });
    const marker = L.marker(at, { icon, riseOnHover: true });
    marker.on("add", () => marker.getElement()?.style.setProperty("background", data.color));
    return marker.on("click", () => goToMarker(data));
  }

  /** Of labels that overlap, only the first shows. The others show under the pointer. */
  function hideCoveredLabels() {
    const inView = markers.flatMap(({ shown }) => shown?.getElement() ? [shown] : []);
    const labels = inView.map((marker) => /** @type {Element} */ (marker.getElement()?.firstChild));
    const boxes = labels.map((label) => label.getBoundingClientRect());
    /** @type {DOMRect[]} */ const taken = [];
    boxes.forEach((box, index) => {
      const isCovered = taken.some(({ left, right, top, bottom }) =>
        box.left < right && left < box.right && box.top < bottom && top < box.bottom);
      labels[index].classList.toggle("covered", isCovered);
      inView[index].setZIndexOffset(isCovered ? -100 : 0); // A label stands beside its own dot.
      if (!isCovered) taken.push(box);
    });
  }

  function showMarkers() {
    const bounds = map.getBounds().pad(0.1);
    let count = 0;
    for (const marker of markers) {
      if (bounds.contains(marker.at) && ++count <= MOST_MARKERS)
        (marker.shown ??= makeMarker(marker.data, marker.at)).addTo(map);
      else marker.shown?.remove();
    }
    byId("map").classList.toggle("crowded", count > MOST_LABELS);
    if (count <= MOST_LABELS) hideCoveredLabels();
  }

  const placeMarkers = latestOnly(
    () => Promise.all(site.markers.filter((data) => data.dimension === layer.data.dimension)
      .map(async (data) => {
        const [x, y, z] = data.position; // From the top, the height makes no difference.
        const point = await pointOf(layer.data.direction ? data : { ...data, position: [x, y ?? 0, z] });
        return { data, at: layer.project(point) };
      })),
    (placed) => {
      markers.forEach((marker) => marker.shown?.remove());
      markers = placed;
      showMarkers();
    });

  function boundsOfLayer() {
    const [left, top, right, bottom] = layer.data.shown_bounds.map((at) => at / 2 ** layer.data.maxzoom);
    return L.latLngBounds([-bottom, left], [-top, right]);
  }

  /** Moves the view to `place`, or shows the whole layer if the place lies outside it. */
  function showPlace() {
    const bounds = boundsOfLayer(), at = place && layer.project(place);
    const isInside = at !== null && bounds.pad(0.5).contains(at);
    movingItself = true;
    if (place && isInside) {
      const zoom = layer.data.maxzoom + Math.round(Math.log2(place.scale / layer.data.scale));
      map.setView(at, zoom, AT_ONCE);
    } else {
      map.fitBounds(bounds, { ...AT_ONCE, paddingTopLeft: [0, 60] });
    }
    movingItself = false;
    if (place) writeAddress();
    else notePlace();
    notify(at && !isInside ? "That place is outside this map." : "");
  }

  /** @param {HTMLSelectElement} select @param {string[]} names @param {string} chosen */
  function offer(select, names, chosen) {
    const options = [...new Set(names)].map((name) => new Option(TITLES.get(name) ?? name, name));
    select.replaceChildren(...options);
    select.value = chosen;
    select.hidden = options.length < 2;
  }

  /** Leaflet places a tile by a transform, which at some pixel ratios leaves a line between it and
   * the next. A browser rounds a place in the layout to its screen's pixels, and leaves none.
   * @param {{tile: HTMLElement}} event */
  function placeByLayout({ tile }) {
    const { x, y } = L.DomUtil.getPosition(tile);
    Object.assign(tile.style, { transform: "", left: `${x}px`, top: `${y}px` });
  }

  /** Shows the layer that comes nearest to the wish.
   * @param {string | null} dimension @param {string | null} view */
  function showLayer(dimension, view) {
    const matching = site.layers.filter((each) => each.dimension === dimension);
    const choices = matching.length ? matching : site.layers;
    const data = choices.find((each) => each.view === view) ?? choices[0];
    offer(dimensions, site.layers.map((each) => each.dimension), data.dimension);
    offer(views, choices.map((each) => each.view), data.view);
    layer = window.openLayer(data);
    byId("map").style.background = data.background === "transparent" ? "" : data.background;

    const maxZoom = data.maxzoom + Math.max(1, Math.log2(CLOSEST_SCALE / data.scale));
    tiles?.remove();
    map.options.maxZoom = maxZoom;
    showPlace();
    tiles = L.tileLayer(`${layer.folder}{z}/{x}/{y}${data.tile_ending}?v=${data.version}`, {
      bounds: boundsOfLayer(),
      tileSize: data.tile_size,
      maxZoom,
      maxNativeZoom: data.maxzoom,
      errorTileUrl: L.Util.emptyImageUrl, // Empty tiles are not written.
    }).on("tileloadstart", placeByLayout).addTo(map);
    placeMarkers();
  }

  /** @param {MarkerData} marker */
  async function goToMarker(marker) {
    if (marker.dimension !== layer.data.dimension) showLayer(marker.dimension, layer.data.view);
    place = { ...await pointOf(marker), scale: Math.max(currentScale(), layer.data.scale) };
    showPlace();
    byId("places").hidden = true;
    byId("map").focus();
    movePointer(null);
  }

  /** Reads "x z" or "x y z" as people type it, such as "x: -120, z: 40", or as they paste it from
   * the game: a line of its debug screen, or a command that teleports. */
  function typedPosition() {
    const text = search.value.replaceAll("\u2212", "-");
    const command = /^\s*\/(?:.*\s)?(?:tp|teleport)\s+(?:\S*[a-z]\S*\s)?(.*)/i.exec(text);
    const words = (command?.[1] ?? text.replace(/^\s*(block|pos|position)\s*[:=]/i, ""))
      .split(/[xyz\s,;:=/()[\]]+/i).filter(Boolean);
    if (command) words.splice(3); // The angles follow.
    if (words.length === 3 && words[1] === "~") words.splice(1, 1);
    const numbers = words.map(Number);
    if (!numbers.every(Number.isFinite)) return null;
    const [x, y, z] = numbers;
    /** @type {MarkerData["position"] | null} */
    const position = numbers.length === 2 ? [x, null, y] : numbers.length === 3 ? [x, y, z] : null;
    return position;
  }

  /** Minecraft's F3+C copies a command that starts with the dimension. */
  const typedDimension = () =>
    /^\s*\/execute in (?:minecraft:(?:the_)?)?(\S+)/.exec(search.value)?.[1] ?? layer.data.dimension;

  function listMarkers() {
    const mapped = new Set(site.layers.map((each) => each.dimension));
    const entries = site.markers.filter((marker) => mapped.has(marker.dimension)).map((marker) => {
      const [entry, button, name, where] =
        ["li", "button", "span", "span"].map((tag) => document.createElement(tag));
      Object.assign(name, { className: "name", textContent: marker.name });
      where.className = "quiet";
      where.textContent = mapped.size > 1 ? TITLES.get(marker.dimension) ?? marker.dimension : "";
      Object.assign(button, { type: "button", onclick: () => goToMarker(marker) });
      button.append(name, where);
      entry.append(button);
      return entry;
    });
    byId("places").replaceChildren();
    entries.forEach((entry) => byId("places").append(entry));
    window.searchNames(entries, () => true, () => {});
  }

  /** @param {Event} event */
  function submitSearch(event) {
    event.preventDefault();
    const position = typedPosition(), match = byId("places").querySelector("li:not([hidden]) button");
    const dimension = typedDimension();
    if (!site.layers.some((each) => each.dimension === dimension)) notify("That dimension has no map.");
    else if (position) goToMarker({ kind: "marker", name: "", dimension, position, color: null });
    else if (match instanceof HTMLElement) match.click();
    else notify("Type coordinates, such as 120 -40, or the name of a marker.");
  }

  async function followAddress() {
    const wish = new URLSearchParams(location.hash.slice(1));
    const [x, y, z, scale] = ["x", "y", "z", "scale"].map((key) => parseFloat(wish.get(key) ?? ""));
    place = null;
    showLayer(wish.get("dimension"), wish.get("view"));
    if (!Number.isFinite(x + z)) return;
    const height = Number.isFinite(y) ? y : await layer.groundAt(x, mirrored(z)) ?? layer.data.min[1];
    place = { x, y: height, z: mirrored(z), scale: scale > 0 ? scale : layer.data.scale };
    showPlace();
  }

  /** Loads the data past any cache, and shows what has changed. */
  async function refresh() {
    const fresh = /** @type {MapData | null} */ (
      await window.loadData(`map-data.js?t=${Date.now()}`, "voxshotMap"));
    const old = site;
    if (!fresh) {
      if (!old) notify("map-data.js could not be loaded. It belongs beside this page.");
      return;
    }
    site = fresh;
    if (JSON.stringify(old?.markers) !== JSON.stringify(site.markers)) listMarkers();
    if (!old) followAddress();
    else if (JSON.stringify(old.layers) !== JSON.stringify(site.layers))
      showLayer(layer.data.dimension, layer.data.view);
    else if (JSON.stringify(old.markers) !== JSON.stringify(site.markers)) placeMarkers();
  }

  map.on("moveend", () => {
    if (!movingItself) {
      notify("");
      notePlace();
    }
    byId("map").classList.toggle("magnified", map.getZoom() > layer.data.maxzoom);
    showScaleBar();
    showMarkers();
    showPosition();
  });
  map.on("mousemove", (event) => movePointer(event.containerPoint));
  map.on("click", (event) => movePointer(event.containerPoint));
  // Keys and fingers have no pointer of their own, so they read the middle of the view.
  byId("map").addEventListener("keydown", (event) => {
    if (/^(Arrow.*|[-+=])$/.test(event.key)) movePointer(null);
  });
  byId("map").addEventListener("touchmove", () => movePointer(null), { passive: true });
  byId("map").addEventListener("pointerdown", () => { byId("places").hidden = true; });

  for (const select of [dimensions, views])
    select.addEventListener("change", () => showLayer(dimensions.value, views.value));
  for (const type of ["focus", "input"])
    search.addEventListener(type, () => { byId("places").hidden = false; });
  byId("go").addEventListener("submit", submitSearch);
  byId("go").addEventListener("keydown", (event) => {
    if (event.key === "Escape") byId("places").hidden = true;
  });
  window.addEventListener("hashchange", () => site && followAddress());
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setInterval(() => document.hidden || refresh(), REFRESH_SECONDS * 1000);
  refresh();
})();
