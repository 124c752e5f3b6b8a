// The data of a map's page, and what map-layer.js gives to map.js.

/** One pyramid, as server/tiles/site.c describes it. */
interface LayerData {
  dimension: string;
  view: string;
  direction: string | null;
  path: string;
  tile_ending: string;
  version: string;
  maxzoom: number;
  tile_size: number;
  /** Pixels across a voxel at maxzoom. */
  scale: number;
  min: number[];
  size: number[];
  /** Left, top, right and bottom of what the tiles show, at maxzoom. */
  shown_bounds: number[];
  background: string;
  /** Two rows of four, at maxzoom. */
  world_to_pixel: number[][];
  heights_zoom: number;
  /** Where in a pixel its height was measured, from 0 to 1. */
  heights_offset: number;
}

interface MarkerData {
  kind: "spawn" | "player" | "marker";
  name: string;
  dimension: string;
  /** The y is null for a place on the ground. */
  position: [number, number | null, number];
  color: string | null;
}

interface MapData {
  mirrors_z: boolean;
  layers: LayerData[];
  markers: MarkerData[];
}

/** Leaflet's latitude and longitude are -y and x, in pixels of zoom 0. */
interface LatLng {
  lat: number;
  lng: number;
}

/** A point or a voxel, in voxshot's axes. */
interface WorldPoint {
  x: number;
  y: number;
  z: number;
}

interface MapLayer {
  data: LayerData;
  /** The address of the pyramid's folder. */
  folder: string;
  project(point: WorldPoint): LatLng;
  /** Returns the point at the height `y` that a place of the map shows. */
  unproject(place: LatLng, y: number): WorldPoint;
  /** Returns the voxel that is seen at a place, or null if there is none. */
  voxelAt(place: LatLng): Promise<WorldPoint | null>;
  /** Returns the y of the ground's surface above a point, or null if there is no ground. */
  groundAt(x: number, z: number): Promise<number | null>;
}

interface Window {
  openLayer(data: LayerData): MapLayer;
  /** Runs a script that calls the function of this name, and returns the call's argument. Returns
   * null if the script cannot be loaded. */
  loadData(address: string, name: string): Promise<unknown>;
}
