"""Frames, edits, deletes and evictions all at once. `make check-threads` runs it under TSan."""
import concurrent.futures

import numpy as np

from harness import Server, box, inline, request, rubble
from wire import ENDLESS, connect, metric, post, stop

VIEW = "width=200&height=150&files=color.png,depth.npy"


def act(server, rng, grids, frames):
    index = rng.integers(len(grids))
    world = f"/v1/worlds/{server.store(grids[index])['id']}"
    low = rng.integers(0, 20, 3).tolist()
    edited = server.call("POST", world + "/edits", {"edits": [box(low, (25, 25, 25), "glass")]})
    assert edited.status in (201, 404), edited.body  # another client may have deleted it
    if edited.status == 201:
        assert server.call("GET", f"{edited.headers['Location']}/render?{VIEW}").status == 200
    drawn = server.call("GET", f"{world}/render?{VIEW}")
    assert drawn.status == 404 or drawn.expect(200).body == frames[index]
    brought = server.call("POST", f"/v1/render?{VIEW}", request(inline(grids[index]), {}))
    assert brought.expect(200).body == frames[index]
    if rng.random() < 0.3:
        assert server.call("DELETE", world).status in (204, 404)
    if rng.random() < 0.1:
        connect(server, post("/v1/render", ENDLESS)).close()
    server.call("GET", "/v1/worlds").expect(200)
    server.call("GET", "/metrics").expect(200)


def test_frames_stay_right_while_worlds_come_and_go(tmp_path, rng):
    grids = [rubble(rng, (48, 32, 48), 0.2) for _ in range(10)]
    with Server(tmp_path / "alone", "--workers", "1") as alone:
        frames = [alone.call("POST", f"/v1/render?{VIEW}", request(inline(grid), {})).body
                  for grid in grids]
    with Server(tmp_path, "--workers", "3", "--max-memory", "12MiB", log=None) as busy:
        with concurrent.futures.ThreadPoolExecutor(5) as clients:
            list(clients.map(lambda seed: act(busy, np.random.default_rng(seed), grids, frames),
                             rng.integers(2 ** 60, size=40)))
        assert metric(busy, 'cache_evictions_total{cache="stored"}') > 0
        stop(busy)
