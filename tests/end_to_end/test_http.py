"""Bodies, replies, headers and access."""
import base64
import gzip
import io
import json
import os
import sqlite3
import subprocess
import zipfile

import pytest

from harness import Server, cli, request, spare_port, untar
from wire import MODEL, SMALL, connect, form, head, metric, post, receive, stop

TWO_FILES = "/v1/render?files=color.png,depth.npy"


def curl(server, path, *arguments):
    return subprocess.run(["curl", "-sS", "--fail-with-body", "--noproxy", "*", *arguments,
                           f"http://127.0.0.1:{server.port}{path}"],
                          capture_output=True, check=True).stdout


def naming(path):
    return {"scene": {"world": {"file": str(path)}}}


def test_every_way_of_sending_a_file_gives_the_same_frame(server, tmp_path):
    path = tmp_path / "my hüt; 2.vox"
    path.write_bytes(MODEL)
    expected = server.call("POST", "/v1/render", MODEL).expect(200).body
    for arguments in (["--data-binary", f"@{path}"],
                      ["--data-binary", f"@{path}", "-H", "Transfer-Encoding: chunked"],
                      ["--data-binary", f"@{path}", "-H", "Content-Type: multipart/form-data"],
                      ["-F", f'file=@"{path}"'],
                      ["-F", f'file=@"{path}"', "--form-string",
                       "request=" + json.dumps(naming("maps/" + path.name))]):
        assert curl(server, "/v1/render", *arguments) == expected, arguments


def test_a_file_that_the_request_does_not_name_is_its_world(server):
    sent = form(("request", None, {"camera": {"yaw": 12}}), ("file", "hut.vox", MODEL))
    assert (server.call("POST", "/v1/render", *sent).expect(200).body
            == server.call("POST", "/v1/render?yaw=12", MODEL).body)


@pytest.mark.parametrize("parts, status, words", [
    ([("file", "a.vox", MODEL), ("width", None, b"30")], 422, "query"),
    ([("request", None, naming("b.vox")), ("file", "a.vox", MODEL)], 403, "no part of the form"),
    ([("request", None, {"scene": {"world": {"generate": {}}}}), ("file", "a.vox", MODEL)], 422,
     'does not name the form\'s part "a.vox"'),
    ([("request", None, b"{oops")], 400, "line 1"),
    ([("request", None, b"view.json")], 415, "write @view.json"),
    ([("file", None, b"hut.vox")], 415, "write @hut.vox"),
    ([("file", "hut.vox", b"VOX "), ("width", None, b"200")], 422, 'part "width"'),
])
def test_a_wrong_form_is_explained(server, parts, status, words):
    assert words in server.call("POST", "/v1/render", *form(*parts)).problem(status)["detail"]


@pytest.mark.parametrize("route", ["/v1/render", "/v1/worlds"])
def test_a_file_that_curl_could_not_read_is_no_empty_scene(server, route):
    assert "the body is empty" in server.call("POST", route, b"").problem(400)["detail"]


@pytest.mark.parametrize("body, words", [
    ("my models/château.vox".encode(), "write @my models/château.vox"),
    (b"scene=world&camera=yaw", "URL-encoded"), (b"%7B%22scene%22%3A%7B%7D%7D", "URL-encoded"),
    (gzip.compress(b'{"scene": {}}', mtime=0), "this is JSON")])
def test_a_client_that_was_called_wrongly_is_told_how(server, body, words):
    assert words in server.call("POST", "/v1/render", body).problem(415)["detail"]


def test_accept_chooses_the_archive(server):
    def ask(accept):
        return server.call("POST", TWO_FILES, SMALL, {"Accept": accept}).expect(200)

    files = untar(ask("*/*").body)
    assert list(files) == ["color.png", "depth.npy"]
    with zipfile.ZipFile(io.BytesIO(ask("application/json;q=0.5, application/zip").body)) as packed:
        assert {name: packed.read(name) for name in packed.namelist()} == files
    assert {name: base64.b64decode(text)
            for name, text in ask("application/json").json().items()} == files
    assert untar(ask("application/zip;q=0").body) == files
    assert untar(curl(server, TWO_FILES, "--json", json.dumps(SMALL))) == files
    assert json.loads(curl(server, TWO_FILES, "-d", json.dumps(SMALL),
                           "-H", "Accept: application/json")).keys() == files.keys()


def test_a_tag_stands_for_one_frame(server):
    world = f"/v1/worlds/{server.store(MODEL)['id']}"
    path = world + "/render?width=40&height=30"
    reply = server.call("GET", path).expect(200)
    assert reply.body == server.call("POST", "/v1/render?width=40&height=30", MODEL).body
    known = {"If-None-Match": f'"other", W/{reply.headers["ETag"]}'}
    unchanged = server.call("GET", path, None, known).expect(304)
    assert unchanged.headers["ETag"] == reply.headers["ETag"]
    server.call("GET", path + "&hour=9", None, known).expect(200)
    server.call("GET", f"/v1/worlds/{server.store(SMALL)['id']}/render?width=40&height=30", None,
                known).expect(200)

    headers = server.call("HEAD", path).expect(200).headers
    assert int(headers["Content-Length"]) == len(reply.body)
    server.call("DELETE", world).expect(204)
    server.call("GET", path, None, known).problem(404)


def test_a_wrong_route_or_method_gets_the_right_one(server):
    assert "/v1/render" in server.call("POST", "/v1/rendr", SMALL).problem(404)["detail"]
    reply = server.call("PUT", "/v1/worlds", MODEL)
    assert reply.problem(405) and reply.headers["Allow"] == "POST, GET, HEAD"
    server.call("GET", "/v1/worlds/..%2F..%2Fetc").problem(404)
    server.call("GET", "/v1/worlds/" + "a" * 5000).problem(404)
    server.call("GET", "/healthz", b"a body").problem(413)
    server.call("POST", "/v1/render?width=9%000", SMALL).problem(400)


def test_a_body_has_one_length(server):
    both = head("/v1/render", "Content-Length: 5", "Transfer-Encoding: chunked") + b"0\r\n\r\n"
    with connect(server, both) as client:
        receive(client).problem(400)
        assert client.recv(1) == b""


def test_a_connection_outlives_an_error(server):
    with connect(server) as client:
        for document, status in ((SMALL, 200), ({"camra": {}}, 422), (SMALL, 200)):
            client.sendall(post("/v1/render", document))
            receive(client).expect(status)


def test_a_world_that_a_request_brings_is_meshed_once_and_warns_each_time(server):
    body = request({"world": {"generate": {"type": "menger", "size": [27, 27, 27]}}},
                   {"position": [-5, 5, 5], "yaw": -90})
    assert all(server.call("POST", "/v1/render", body).headers["Voxshot-Warning"] for _ in "ab")
    body["camera"] = {}
    rebuilt = [server.call("POST", "/v1/render", body).headers["Voxshot-Chunks-Rebuilt"]
               for _ in "ab"]
    assert int(rebuilt[0]) > 0 and int(rebuilt[1]) == 0


def test_browsers_of_other_origins_need_the_flag(server, tmp_path):
    origin = {"Origin": "https://maps.example"}
    assert "Access-Control-Allow-Origin" not in server.call("GET", "/healthz", None, origin).headers
    with Server(tmp_path, "--cors", origin["Origin"], "--token", "sesame") as open_to_one:
        preflight = open_to_one.call("OPTIONS", "/v1/render", None, origin).expect(204)
        assert "Authorization" in preflight.headers["Access-Control-Allow-Headers"]
        refusal = open_to_one.call("POST", "/v1/render", SMALL, origin).expect(401)
        assert refusal.headers["Access-Control-Allow-Origin"] == origin["Origin"]


def test_a_token_guards_the_api_and_stays_out_of_the_log(tmp_path):
    with open(tmp_path / "log", "wb") as log, Server(tmp_path, env={"VOXSHOT_TOKEN": "sesame"},
                                                     log=log) as guarded:
        for wrong in ("", "sesame", "Bearer", "Bearer sesam", "Bearer sesame1", "Basic sesame"):
            for path in ("/v1/worlds", "/%761/worlds", "/v1/unknown"):
                reply = guarded.call("GET", path, None, {"Authorization": wrong})
                assert reply.problem(401) and reply.headers["WWW-Authenticate"] == "Bearer"
        guarded.call("GET", "/v1/worlds", None, {"Authorization": "bearer sesame"}).expect(200)
        stop(guarded)
    assert b"sesam" not in (tmp_path / "log").read_bytes()


def test_files_are_read_only_below_the_root(server, tmp_path):
    root = tmp_path / "root"
    for folder in (root / "maps", tmp_path / "root2"):
        folder.mkdir(parents=True)
        (folder / "hut.vox").write_bytes(MODEL)
    (root / "inner").symlink_to(root / "maps")
    (root / "outer").symlink_to(tmp_path / "root2")
    os.mkfifo(root / "pipe")
    assert "--root" in server.call("POST", "/v1/render", naming("hut.vox")).problem(403)["detail"]

    with Server(tmp_path / "data", "--root", root) as rooted:
        for status, paths in {
            200: ["maps/hut.vox", "inner/hut.vox", "maps/../maps/hut.vox", root / "maps/hut.vox"],
            403: ["../root2/hut.vox", "outer/hut.vox", "outer/none.vox", tmp_path / "none.vox",
                  tmp_path / "root2/hut.vox", "pipe", "maps", "."],
            404: ["none.vox", "maps/hut.vox/more"],
        }.items():
            for path in paths:
                assert rooted.call("POST", "/v1/render", naming(path)).status == status, path
        textured = {"scene": {"materials": {"stone": {"texture": {"file": "outer/hut.vox"}}}}}
        rooted.call("POST", "/v1/render", textured).problem(403)


def test_the_root_has_every_folder_that_the_commands_take(tmp_path):
    (tmp_path / "copy").mkdir()
    with sqlite3.connect(tmp_path / "copy/map.sqlite") as bare_map:
        bare_map.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
    told = json.loads(cli("info", tmp_path / "copy", "--json").stdout)
    with Server(tmp_path / "data", "--root", tmp_path) as rooted:
        assert rooted.store(naming("copy"))["format"] == told["format"] == "luanti"


def test_each_request_is_logged_and_counted_with_its_text_as_text(tmp_path):
    with open(tmp_path / "log", "wb") as log, Server(tmp_path, log=log) as logged:
        kept = logged.call("POST", "/v1/render", SMALL, {"X-Request-Id": "from-a-proxy"})
        odd = logged.call("GET", "/%22%0A%FF", None, {"X-Request-Id": 'a"b'})
        assert metric(logged, 'requests_total{method="POST",route="/v1/render",status="200"}') == 1
        assert metric(logged, 'requests_total{method="other",route="other",status="404"}') == 1
        assert metric(logged, 'stage_seconds_count{stage="render"}') == 1
        stop(logged)
    lines = {line["id"]: line for line in map(json.loads, (tmp_path / "log").open())}
    assert kept.headers["X-Request-Id"] == "from-a-proxy"
    assert (lines["from-a-proxy"]["status"], lines["from-a-proxy"]["sent"]) == (200, len(kept.body))
    assert lines[odd.headers["X-Request-Id"]]["path"] == '/"\n\ufffd'


def test_a_log_that_nobody_reads_stops_nothing(tmp_path):
    with Server(tmp_path, log=subprocess.PIPE) as unread:
        for _ in range(200):
            unread.call("GET", "/" + "x" * 200).expect(404)
        assert metric(unread, "log_lines_lost_total") > 0
        unread.process.stderr.close()
        unread.call("GET", "/healthz").expect(200)
        stop(unread)


def test_health_and_a_wrong_address(server):
    taken = f"127.0.0.1:{server.port}"
    cli("health", "--listen", taken)
    cli("health", "--listen", f"127.0.0.1:{spare_port()}", status=1)
    assert b"in use" in cli("serve", "--listen", taken, status=2).stderr
    assert b"HOST:PORT" in cli("serve", "--listen", "localhost", status=2).stderr
