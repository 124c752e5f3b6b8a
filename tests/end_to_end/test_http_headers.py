"""Headers and names as the HTTP specifications and real clients spell them."""
import gzip
import io
import json
import struct
import zipfile
import zlib

import pytest

from harness import Server, request
from wire import MODEL, SMALL, connect

TWO_FILES = "/v1/render?files=color.png,depth.npy"


@pytest.mark.parametrize("accept, chosen", [
    ("*/*", "x-tar"), ("application/*", "x-tar"), ("image/png", "x-tar"),
    ("application/json, */*", "json"), ("application/zip;q=0.5, */*", "x-tar"),
    ("application/x-tar;q=0, application/*", "zip"), ("*/*;q=0.1, Application/ZIP; Q=0.2", "zip"),
    ("application/json-seq, application/json;q=0.3", "json")])
def test_the_most_specific_range_of_accept_decides(server, accept, chosen):
    reply = server.call("POST", TWO_FILES, SMALL, {"Accept": accept}).expect(200)
    assert reply.headers["Content-Type"] == f"application/{chosen}"


def test_a_zip_can_be_read_from_front_to_back(server):
    body = server.call("POST", TWO_FILES, SMALL, {"Accept": "application/zip"}).body
    archive = zipfile.ZipFile(io.BytesIO(body))
    for entry in archive.infolist():
        start = entry.header_offset + 30 + sum(struct.unpack_from("<HH", body,
                                                                  entry.header_offset + 26))
        assert zlib.decompressobj(-15).decompress(body[start:]) == archive.read(entry)


def test_a_body_may_be_compressed(server, tmp_path):
    text = json.dumps(SMALL).encode()
    plain = server.call("POST", "/v1/render", text).expect(200).body
    for coding, body in ("gzip", gzip.compress(text)), ("deflate", zlib.compress(text)):
        assert server.call("POST", "/v1/render", body, {"Content-Encoding": coding}).body == plain
        server.call("POST", "/v1/render", text, {"Content-Encoding": coding}).problem(400)
    refusal = server.call("POST", "/v1/render", text, {"Content-Encoding": "br"}).expect(415)
    assert "gzip" in refusal.headers["Accept-Encoding"]
    with Server(tmp_path, "--max-body", "1MiB") as strict:
        bomb = gzip.compress(bytes(2 << 20))
        strict.call("POST", "/v1/render", bomb, {"Content-Encoding": "gzip"}).problem(413)


@pytest.mark.parametrize("resource", ["render?width=9", "tiles/top", "tiles/top/0/0/0.png"])
def test_preconditions(server, resource):
    path = f"/v1/worlds/{server.store(MODEL)['id']}/{resource}"
    tag = server.call("GET", path).expect(200).headers["ETag"]
    for wanted, status in (tag, 200), (f'"x", {tag}', 200), ("*", 200), ("W/" + tag, 412):
        server.call("GET", path, None, {"If-Match": wanted}).expect(status)
    asking = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nIf-None-Match: W/{tag}\r\n"
    with connect(server, f"{asking}Connection: close\r\n\r\n".encode()) as client:
        headers, _, body = client.makefile("rb").read().partition(b"\r\n\r\n")
    assert headers.startswith(b"HTTP/1.1 304") and b"Content-Length" not in headers and not body


def test_a_delete_whose_precondition_fails_deletes_nothing(server):
    world = f"/v1/worlds/{server.store(MODEL)['id']}"
    server.call("DELETE", world, None, {"If-Match": '"other"'}).problem(412)
    server.call("DELETE", world, None, {"If-Match": "*"}).expect(204)


def test_large_cookies_are_answered(server):
    for size in range(4000, 32001, 2000):
        server.call("POST", "/v1/render", MODEL, {"Cookie": "a=" + "b" * size}).expect(200)


@pytest.mark.parametrize("parameters", [
    'filename="hu\u0308t 1.vox"', 'filename="h%C3%BCt%201.vox"', 'filename="hu%CC%88t 1.vox"',
    "filename*=UTF-8''h%C3%BCt%201.vox", "filename=\"h?t\"; filename*=iso-8859-1'de'h%FCt%201.vox"])
def test_a_file_name_matches_its_part_however_it_is_spelled(server, parameters):
    document = json.dumps(request({"world": {"file": "models/h\u00fct 1.vox"}}, {})).encode()
    parts = [(b"name=request", document), (b"name=file; " + parameters.encode(), MODEL)]
    body = b"".join(b"--x\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n" % part
                    for part in parts)
    server.call("POST", "/v1/render", body + b"--x--\r\n",
                {"Content-Type": "multipart/form-data; boundary=x"}).expect(200)
