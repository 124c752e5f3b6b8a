"""Stored worlds: what was acknowledged stays, and what is damaged is not drawn."""
import concurrent.futures
import hashlib
import http.client
import json
import os
import pathlib
import resource
import shutil
import time

import numpy as np

from harness import Server, box, cli, decode, rubble
from wire import MODEL, SMALL

RELEASED = pathlib.Path(__file__).parent / "released-data"


def file_of(data, info):
    return data / "worlds" / f"{info['id']}.world"


def test_a_world_is_described_and_read_back_after_a_restart(tmp_path, rng):
    grid = rubble(rng)
    with Server(tmp_path) as first:
        reply = first.call("POST", "/v1/worlds", SMALL).expect(201)
        info = first.store(grid)
    assert hashlib.sha256(file_of(tmp_path, info).read_bytes()).hexdigest() == info["id"]
    with Server(tmp_path) as second:
        assert second.call("GET", reply.headers["Location"]).json() == reply.json()
        assert (second.voxels(info) == grid).all()
        path = f"/v1/worlds/{info['id']}/voxels"
        part = decode(".npy", second.call("GET", path + "?from=-1,2,3&to=4,5,6").expect(200).body)
        assert (part[1:] == grid[:5, 2:6, 3:7]).all() and not part[0].any()
        turned = second.call("GET", path + "?from=4,2,6&to=-1,5,3").expect(200).body
        assert np.array_equal(decode(".npy", turned), part)
        for query, status in (("from=1,2", 422), ("from=99,0,0", 422), ("form=1,2,3", 422),
                              ("to=2000000000,2000000000,9", 413)):
            second.call("GET", f"{path}?{query}").problem(status)


def test_actors_are_left_out_with_a_warning_that_is_not_stored(server):
    scene = {"edits": [box((0, 0, 0), (1, 1, 1), "brick")], "actors": []}
    plain = server.store({"scene": scene})
    assert plain["warnings"] == []
    peopled = {"scene": {**scene, "actors": [{"position": [9, 0, 0]}]}}
    reply = server.call("POST", "/v1/worlds", peopled).expect(201)
    warning = reply.headers["Voxshot-Warning"]
    assert "actors" in warning and reply.json() == {**plain, "warnings": [warning]}
    assert server.call("GET", f"/v1/worlds/{plain['id']}").json() == plain
    told = cli("info", "-", "--json", input=json.dumps(peopled).encode()).stdout
    assert json.loads(told)["warnings"] == [warning]


def test_the_data_of_the_first_release_still_opens(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "data")
    with Server(tmp_path / "data") as upgraded:
        [world] = upgraded.call("GET", "/v1/worlds").json()["worlds"]
        info = upgraded.call("GET", f"/v1/worlds/{world['id']}").expect(200).json()
    assert (info["size"], info["materials"]) == ([3, 2, 4], {"brick": 24})
    assert info["warnings"] == ["a warning that was stored with it"]


def test_pages_list_every_world_once(tmp_path):
    with Server(tmp_path) as server:
        assert server.call("GET", "/v1/worlds").json() == {"worlds": [], "next": None}
        ids = [server.store(np.ones((1, 1, n), np.uint8))["id"] for n in range(1, 10)]
        (tmp_path / "worlds" / "notes.txt").touch()
        listed, after = [], ""
        while after is not None:
            page = server.call("GET", f"/v1/worlds?limit=3&after={after}").expect(200).json()
            assert len(page["worlds"]) == 3
            listed += [world["id"] for world in page["worlds"]]
            after = page["next"]
        assert listed == sorted(ids)
        server.call("GET", "/v1/worlds?limit=0").problem(422)


def test_replicas_see_each_others_stores_and_deletes(tmp_path):
    with Server(tmp_path) as first, Server(tmp_path) as second:
        parent = f"/v1/worlds/{first.store(MODEL)['id']}"
        child = second.call("POST", parent + "/edits", {"edits": [box((9, 9, 9), (9, 9, 9), 3)]})
        first.call("DELETE", parent).expect(204)
        for method, path in (("GET", parent + "/render"), ("DELETE", parent)):
            second.call(method, path).problem(404)
        assert (first.voxels(child.expect(201).json()) > 0).sum() == 4
    (tmp_path / "view.json").write_text('{"scene": {"world": {"id": "%s"}}}' % child.json()["id"])
    cli("render", tmp_path / "view.json", "--data", tmp_path, "-o", tmp_path / "view.png")


def test_a_damaged_file_is_reported_and_storing_again_mends_it(tmp_path):
    with Server(tmp_path) as writer, Server(tmp_path) as reader:
        info = writer.store(MODEL)
        path, whole = f"/v1/worlds/{info['id']}/render", file_of(tmp_path, info).read_bytes()
        for damaged in (b"", whole[:-1], whole[:40] + bytes([whole[40] ^ 1]) + whole[41:]):
            file_of(tmp_path, info).write_bytes(damaged)
            assert "damaged" in reader.call("GET", path).problem(422)["detail"]
        writer.store(MODEL)
        reader.call("GET", path).expect(200)


def test_the_quota_refuses_and_a_delete_makes_room(tmp_path, rng):
    grids = [rng.integers(0, 16, (32, 32, 32), np.uint8) for _ in "ab"]
    with Server(tmp_path) as measuring:
        kept = measuring.store(grids[0])
    with Server(tmp_path, "--max-data", str(file_of(tmp_path, kept).stat().st_size + 99)) as full:
        assert "--max-data" in full.call("POST", "/v1/worlds", MODEL).problem(507)["detail"]
        assert full.store(grids[0]) == kept
        full.call("DELETE", f"/v1/worlds/{kept['id']}").expect(204)
        full.store(grids[1])


def test_a_write_that_fails_leaves_nothing_behind(tmp_path):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    with Server(tmp_path, preexec_fn=small_files) as cramped:
        kept = cramped.store(SMALL)
        large = {"scene": {"world": {"generate": {"type": "terrain"}}}}
        assert "--data" in cramped.call("POST", "/v1/worlds", large).problem(500, 507)["detail"]
    assert list((tmp_path / "worlds").iterdir()) == [file_of(tmp_path, kept)]


def test_frames_need_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with Server(tmp_path / "file" / "data") as homeless:
        homeless.call("POST", "/v1/render", MODEL).expect(200)
        assert "--data" in homeless.call("POST", "/v1/worlds", MODEL).problem(500)["detail"]


def test_only_abandoned_partial_files_are_cleared_away(tmp_path):
    (tmp_path / "worlds").mkdir()
    old, fresh, other = (tmp_path / "worlds" / name
                         for name in (".voxshot-partial-1", ".voxshot-partial-2", "notes"))
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (0, 0))
    with Server(tmp_path) as server:
        server.store(MODEL)
    assert [path.exists() for path in (old, fresh, other)] == [False, True, True]


def store_until_killed(server, seed, acknowledged):
    rng = np.random.default_rng(seed)
    try:
        while True:
            grid = rng.integers(1, 16, (24, 24, 24), np.uint8)
            acknowledged.append((server.store(grid), grid))
    except (OSError, http.client.HTTPException):
        pass


def test_a_hundred_kills_lose_no_acknowledged_world(tmp_path, rng):
    acknowledged = []
    with concurrent.futures.ThreadPoolExecutor(2) as clients:
        for _ in range(100):
            with Server(tmp_path, "--workers", "2") as doomed:
                storing = [clients.submit(store_until_killed, doomed, seed, acknowledged)
                           for seed in rng.integers(2 ** 60, size=2)]
                time.sleep(rng.uniform(0, 0.03))
            for client in storing:
                client.result()
    assert acknowledged
    with Server(tmp_path) as survivor:
        for info, grid in acknowledged:
            assert (survivor.voxels(info) == grid).all()
    for path in (tmp_path / "worlds").glob("*.world"):
        assert hashlib.sha256(path.read_bytes()).hexdigest() == path.stem


def test_a_temporary_world_is_drawn_but_never_reaches_the_disk(tmp_path):
    with Server(tmp_path) as server:
        info = server.call("POST", "/v1/worlds?temporary=true", MODEL).expect(201).json()
        server.call("GET", f"/v1/worlds/{info['id']}/render?width=16&height=16").expect(200)
        assert server.call("GET", "/v1/worlds").json()["worlds"] == []
        server.call("POST", "/v1/worlds?temporary=maybe", MODEL).problem(422)
    assert not list(tmp_path.rglob("*.world"))
    with Server(tmp_path) as again:
        again.call("GET", f"/v1/worlds/{info['id']}").problem(404)
