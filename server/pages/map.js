// The map of a pyramid. Leaflet's latitude and longitude are -y and x, in pixels of zoom 0.
"use strict";
(() => {
  /**
   * @typedef {object} Pyramid What the route /tiles/{view} tells.
   * @property {string} view
   * @property {number} maxzoom
   * @property {number} tile_size
   * @property {number} scale Pixels a voxel, at maxzoom.
   * @property {number[]} min
   * @property {number[]} size
   * @property {number[]} pixel_bounds Left, top, right and bottom, at maxzoom.
   * @property {string} background
   * @property {number[][]} world_to_pixel Two rows of four, at maxzoom.
   */

  const CLOSEST_SCALE = 32; // pixels a voxel: past the last tiles, they are magnified

  const L = Reflect.get(window, "L");
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const element = byId("map");
  /** @type {Pyramid} */
  const pyramid = JSON.parse(element.dataset.pyramid ?? "");
  const finest = 2 ** pyramid.maxzoom;

  /** The height of what each pixel of zoom 0 shows, from runs of [length, height], or of
   * [length] where it shows nothing. @type {(number | undefined)[]} */
  const heights = JSON.parse(element.dataset.heights ?? "").flatMap(
    (/** @type {number[]} */ [length, height]) => Array(length).fill(height));

  /** @typedef {{lat: number, lng: number}} Place */

  /** The point of the world at the height `y` that lies under a place of the map.
   * @param {Place} place @param {number} y */
  function toWorld(place, y) {
    const [[a, b, c, d], [e, f, g, h]] = pyramid.world_to_pixel;
    const across = place.lng * finest - b * y - d;
    const down = -place.lat * finest - f * y - h;
    const determinant = a * g - c * e;
    return { x: (across * g - c * down) / determinant, z: (a * down - across * e) / determinant };
  }

  /** @param {Place} place */
  function describe(place) {
    if (pyramid.view === "top") {
      const { x, z } = toWorld(place, 0);
      return `x ${Math.floor(x)}   z ${Math.floor(z)}`;
    }
    const [column, row] = [Math.floor(place.lng), Math.floor(-place.lat)];
    const inside = column >= 0 && column < pyramid.tile_size;
    const seen = inside ? heights[row * pyramid.tile_size + column] : undefined;
    const y = seen ?? pyramid.min[1];
    const { x, z } = toWorld(place, y + 1);
    return `x ${Math.floor(x)}   y ${y}   z ${Math.floor(z)}`;
  }

  if (pyramid.background !== "transparent") element.style.background = pyramid.background;
  const [left, top, right, bottom] = pyramid.pixel_bounds.map((pixel) => pixel / finest);
  const bounds = L.latLngBounds([-bottom, left], [-top, right]);
  const map = L.map(element, {
    crs: L.CRS.Simple,
    maxZoom: pyramid.maxzoom + Math.max(1, Math.log2(CLOSEST_SCALE / pyramid.scale)),
    maxBounds: bounds.pad(1),
    zoomControl: false,
    fadeAnimation: false,
  });
  L.control.zoom({ position: "topright" }).addTo(map);
  L.tileLayer("{z}/{x}/{y}.png", {
    bounds,
    tileSize: pyramid.tile_size,
    maxZoom: map.getMaxZoom(),
    maxNativeZoom: pyramid.maxzoom,
    errorTileUrl: L.Util.emptyImageUrl, // empty tiles are not written
  }).addTo(map);

  // The address keeps the view as #zoom/x/y, in pixels of the finest tiles, so it can be shared.
  function followAddress() {
    const [zoom, x, y] = location.hash.slice(1).split("/").map(Number);
    if ([zoom, x, y].every(Number.isFinite)) map.setView([-y / finest, x / finest], zoom);
    else map.fitBounds(bounds);
  }

  function noteView() {
    const { lat, lng } = map.getCenter();
    const parts = [map.getZoom(), lng * finest, -lat * finest].map(Math.round);
    history.replaceState(null, "", `#${parts.join("/")}`);
    element.classList.toggle("magnified", map.getZoom() > pyramid.maxzoom);
  }

  /** @param {{latlng: Place}} event */
  function showPosition(event) {
    byId("position").textContent = describe(event.latlng);
    byId("position").hidden = false;
  }

  map.on("moveend", noteView);
  map.on("mousemove", showPosition);
  map.on("click", showPosition);
  window.addEventListener("hashchange", followAddress);
  followAddress();

  const size = pyramid.size.map((side) => side.toLocaleString("en")).join(" × ");
  const direction = pyramid.view === "top" ? "north is up" : "seen from the south-east";
  byId("facts").textContent = `${size} voxels · ${direction}`;
})();
