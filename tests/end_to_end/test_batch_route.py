"""POST /v1/batch: the order of its tar, and what its client can do to others."""
import http.client
import json
import re

import pytest

from folders import wait_for
from harness import Server, box, request, untar
from wire import MODEL, form

HUT = request({"edits": [box((0, 0, 0), (2, 1, 3), "brick")]}, {}, "color.png", "depth.npy")
FOUR_MIB = request(HUT["scene"], {}, "depth.npy", width=1024, height=1024)
ENDLESS = {"scene": {"world": {"generate": {"type": "terrain"}}},
           "output": {"width": 1024, "height": 1024, "quality": "high", "files": ["color.apng"]},
           "animation": {"frames": 10000, "turntable": True}}


def lines_of(documents):
    return "\n".join(json.dumps({"name": f"n{i}", **each}) for i, each in enumerate(documents))


def run(server, body, query=""):
    files = untar(server.call("POST", "/v1/batch" + query, body).expect(200).body)
    assert list(files)[-1] == "results.jsonl"
    return files, [json.loads(line) for line in files.pop("results.jsonl").splitlines()]


def begin(server, body):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
    connection.request("POST", "/v1/batch", body)
    return connection, connection.getresponse()


def is_idle(server):
    metrics = server.call("GET", "/metrics").body.decode()
    return re.search(r"^voxshot_workers_busy (\d+)", metrics, re.M)[1] == "0"


def test_files_come_in_the_order_of_the_lines_and_equal_single_frames(server):
    slow = request(HUT["scene"], {}, width=1500, height=1500)
    files, results = run(server, lines_of([slow] + [HUT] * 20))
    assert list(files) == ["n0/color.png"] + [
        f"n{i}/{name}" for i in range(1, 21) for name in ("color.png", "depth.npy")]
    assert results == [{"name": f"n{i}", "status": "ok"} for i in range(21)]
    alone = untar(server.call("POST", "/v1/render", HUT).body)
    assert {name: files[f"n20/{name}"] for name in alone} == alone


@pytest.mark.parametrize("name", ["../up", "/root", "a/../../b", "a//b", "a/", ".", "", "a\\b",
                                  "a\nb", "results.jsonl", "x" * 201, "n0", 7])
def test_a_line_with_a_bad_name_fails_alone(server, name):
    files, results = run(server, lines_of([HUT, {**HUT, "name": name}, HUT]))
    assert [entry["status"] for entry in results] == ["ok", "error", "ok"]
    assert "name" in results[1]["error"]
    assert {path.split("/")[0] for path in files} == {"n0", "n2"}


def test_names_may_be_long_nested_and_of_any_script(server):
    name = "Café 城/" + "x" * 200
    assert f"{name}/color.png" in run(server, lines_of([{**HUT, "name": name}]))[0]


def test_the_query_applies_to_every_line(server):
    assert list(run(server, lines_of([HUT, HUT]), "?files=hit.npy")[0]) == [
        "n0/hit.npy", "n1/hit.npy"]
    server.call("POST", "/v1/batch?widht=3", lines_of([HUT])).problem(422)
    server.call("POST", "/v1/batch", "\n\n").problem(400)


def test_lines_read_stored_worlds_while_they_exist_and_no_files(server):
    stored = server.store(HUT)["id"]
    body = lines_of([{"scene": {"world": {"id": stored}}}, {"scene": {"world": {"file": "a.vox"}}}])
    first, second = run(server, body)[1]
    assert first["status"] == "ok" and "--root" in second["error"]
    server.call("DELETE", f"/v1/worlds/{stored}")
    assert run(server, body)[1][0]["status"] == "error"


def test_the_deadline_is_per_line(tmp_path):
    with Server(tmp_path, "--timeout", "1", "--workers", "1") as server:
        files, results = run(server, lines_of([ENDLESS, ENDLESS, HUT]))
    assert [entry["status"] for entry in results] == ["error", "error", "ok"]
    assert "--timeout" in results[0]["error"] and list(files) == ["n2/color.png", "n2/depth.npy"]


def test_a_stalled_reader_holds_back_only_its_own_batch(tmp_path):
    with Server(tmp_path, "--workers", "2", "--max-memory", "48MiB") as server:
        connection, response = begin(server, lines_of([FOUR_MIB] * 30))
        wait_for(lambda: is_idle(server))
        server.call("POST", "/v1/render", HUT).expect(200)
        files = untar(response.read())
        connection.close()
    assert len(files) == 31 and b"error" not in files["results.jsonl"]


def test_frames_pass_a_long_batch_and_leaving_cancels_it(tmp_path):
    busy = request(HUT["scene"], {}, width=2000, height=2000, quality="high")
    with Server(tmp_path, "--workers", "1", "--timeout", "0") as server:
        connection, response = begin(server, lines_of([busy] * 5000))
        server.call("POST", "/v1/render", HUT).expect(200)
        response.close()
        connection.close()

        connection, response = begin(server, lines_of([ENDLESS] * 2))
        wait_for(lambda: not is_idle(server))
        response.close()
        connection.close()
        wait_for(lambda: is_idle(server), seconds=20)
        server.process.terminate()
        assert server.process.wait(20) == 0


def test_a_form_brings_the_lines_and_the_files_that_they_name(server):
    worlds = [{"file": "models/hut.vox"}, {"id": server.store(MODEL)["id"]}, {"file": "barn.vox"}]
    lines = lines_of(request({"world": world}, {}) for world in worlds).encode()
    hut = ("file", "hut.vox", MODEL)
    reply = server.call("POST", "/v1/batch", *form(hut, ("request", "views.jsonl", lines)))
    files = untar(reply.expect(200).body)
    expected = server.call("POST", "/v1/render?width=160&height=120", MODEL).body
    assert files["n0/color.png"] == files["n1/color.png"] == expected
    last = json.loads(files["results.jsonl"].splitlines()[-1])
    assert last["name"] == "n2" and "no part of the form" in last["error"]
    assert "one part of JSON Lines" in server.call("POST", "/v1/batch",
                                                   *form(hut)).problem(422)["detail"]
