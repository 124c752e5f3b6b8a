// Converts between the world and the pixels of one pyramid of a map. It finds the voxel that a
// pixel shows from the files of heights, which server/tiles/heights.h describes.
/// <reference path="map-layer.d.ts" />
"use strict";
(() => {
  const KEPT_HEIGHT_TILES = 64;
  const DEEPEST_SEARCH = 4096; // voxels down a column, for its ground

  // A page that is opened from disk cannot fetch files, but it can run them.
  window.loadData = (address, name) => new Promise((resolve) => {
    Reflect.set(window, name, (/** @type {unknown} */ data) =>
      document.currentScript?.dispatchEvent(new CustomEvent("data", { detail: data })));
    const script = document.createElement("script");
    script.addEventListener("data", (event) => resolve(Reflect.get(event, "detail")));
    script.onload = script.onerror = () => {
      script.remove();
      resolve(null);
    };
    script.src = address;
    document.head.append(script);
  });

  /** Returns a height for each pixel, and NaN where there is none.
   * @param {string} text @param {number} count */
  async function decodeHeights(text, count) {
    const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
    const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
    const heights = new Float64Array(count);
    for (let pixel = 0, at = 0, last = 0; pixel < count; pixel++) {
      let code = 0;
      for (let weight = 1, more = true; more; weight *= 128) {
        more = bytes[at] >= 128;
        code += (bytes[at++] % 128) * weight;
      }
      last += code % 2 ? (code - 1) / 2 : -code / 2;
      heights[pixel] = code ? last : NaN;
    }
    return heights;
  }

  window.openLayer = (data) => {
    const [[a, b, c, d], [e, f, g, h]] = data.world_to_pixel;
    const finest = 2 ** data.maxzoom;
    const folder = `./${data.path.split("/").map(encodeURIComponent).join("/")}`;
    // The step in x and z that leads toward the viewer, for each step up.
    const toward = data.direction ? { x: Math.sign(e), z: Math.sign(g) } : { x: 0, z: 0 };
    /** @type {Map<string, Promise<Float64Array | null>>} */
    const heightTiles = new Map();

    /** @param {WorldPoint} point */
    const project = ({ x, y, z }) =>
      ({ lng: (a * x + b * y + c * z + d) / finest, lat: -(e * x + f * y + g * z + h) / finest });

    /** @param {LatLng} place @param {number} y */
    function unproject(place, y) {
      const across = place.lng * finest - b * y - d;
      const down = -place.lat * finest - f * y - h;
      const determinant = a * g - c * e;
      return { x: (across * g - c * down) / determinant, y, z: (a * down - across * e) / determinant };
    }

    /** @param {WorldPoint} point */
    const heightOf = ({ x, y, z }) => toward.x * x + y + toward.z * z;

    /** @param {number} column @param {number} row */
    function heightTile(column, row) {
      const address = `${folder}heights/${data.heights_zoom}/${column}/${row}.js?v=${data.version}`;
      const tile = heightTiles.get(address) ?? window.loadData(address, "voxshotHeights")
        .then((text) => typeof text === "string" ? decodeHeights(text, data.tile_size ** 2) : null);
      heightTiles.delete(address);
      heightTiles.set(address, tile);
      if (heightTiles.size > KEPT_HEIGHT_TILES) heightTiles.delete([...heightTiles.keys()][0]);
      return tile;
    }

    /** The voxels of one height cover the image without overlap, each the part that is nearest to
     * its centre. So the nearest centre gives the one that a ray passes through.
     * @param {LatLng} ray @param {number} height */
    function voxelOnRay(ray, height) {
      const rise = (height + (toward.x + 1 + toward.z) / 2 - heightOf(unproject(ray, 0))) /
        (heightOf(unproject(ray, 1)) - heightOf(unproject(ray, 0)));
      const near = unproject(ray, rise);
      let best = near, least = Infinity;
      for (let i = 0; i < 9; i++) {
        const x = Math.floor(near.x) + (i % 3) - 1, z = Math.floor(near.z) + Math.floor(i / 3) - 1;
        const y = height - toward.x * x - toward.z * z;
        const centre = project({ x: x + 0.5, y: y + 0.5, z: z + 0.5 });
        const distance = Math.hypot(centre.lng - ray.lng, centre.lat - ray.lat);
        if (distance < least) [best, least] = [{ x, y, z }, distance];
      }
      return best;
    }

    /** @param {LatLng} place */
    async function voxelAt(place) {
      const pixels = 2 ** data.heights_zoom, side = data.tile_size;
      const [x, y] = [Math.floor(place.lng * pixels), Math.floor(-place.lat * pixels)];
      const [left, top, right, bottom] = data.shown_bounds.map((edge) => edge / finest * pixels);
      if (x + 1 <= left || y + 1 <= top || x >= right || y >= bottom) return null;
      const tile = await heightTile(Math.floor(x / side), Math.floor(y / side));
      const height = tile?.[(y % side) * side + (x % side)] ?? NaN;
      if (Number.isNaN(height)) return null;
      const offset = data.heights_offset;
      const sample = { lng: (x + offset) / pixels, lat: -(y + offset) / pixels };
      return voxelOnRay(data.direction ? sample : place, height);
    }

    /** Goes down the column until the map shows one of its voxels. If others hide all of it, the
     * first height at which they do is the best guess. @param {number} x @param {number} z */
    async function groundAt(x, z) {
      const top = data.min[1] + data.size[1];
      const bottom = data.direction ? Math.max(data.min[1], top - DEEPEST_SEARCH) : top - 1;
      for (let y = top; y > bottom; y--) {
        const seen = await voxelAt(project({ x, y, z }));
        if (!seen) continue;
        const below = { x: Math.floor(x), y: y - 1, z: Math.floor(z) };
        if (!data.direction || (seen.x === below.x && seen.z === below.z)) return seen.y + 1;
        if (heightOf(seen) >= heightOf(below)) return y;
      }
      return null;
    }

    return { data, folder, project, unproject, voxelAt, groundAt };
  };
})();
