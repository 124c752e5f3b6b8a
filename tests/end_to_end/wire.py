"""What the service's tests share: requests as raw bytes, forms, metrics and waiting."""
import http.client
import json
import socket
import time

from harness import Reply, box, request, vox

MODEL = vox((3, 3, 3), [(0, 0, 0, 1), (1, 1, 1, 9), (2, 2, 2, 77)])
SMALL = request({"edits": [box((0, 0, 0), (2, 1, 3), "brick")]}, {})
# Takes minutes on any machine; the tests end it early.
ENDLESS = {**request(SMALL["scene"], {}, width=2000, height=2000, quality="high"),
           "animation": {"frames": 10_000, "turntable": True}}


def connect(server, sending=b""):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    client.sendall(sending)
    return client


def head(path, *lines):
    return "\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *lines, "", ""]).encode()


def post(path, document, *lines):
    body = json.dumps(document).encode()
    return head(path, f"Content-Length: {len(body)}", *lines) + body


def receive(client):
    response = http.client.HTTPResponse(client)
    response.begin()
    return Reply(response.status, response.headers, response.read())


def form(*parts):
    """The body and headers for parts of (name, file name or None, content)."""
    body = b""
    for name, file_name, content in parts:
        names = f'name="{name}"' + (f'; filename="{file_name}"' if file_name else "")
        content = json.dumps(content).encode() if isinstance(content, dict) else content
        body += f"--cut\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode()
        body += content + b"\r\n"
    return body + b"--cut--\r\n", {"Content-Type": 'multipart/form-data; boundary="cut"; x=y'}


def metric(server, name):
    """A sample's value, by its name with its labels; 0 if it is not there."""
    lines = server.call("GET", "/metrics").expect(200).body.decode().splitlines()
    return float(dict(line.rsplit(" ", 1) for line in lines).get("voxshot_" + name, 0))


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)


def stop(server):
    """Ends it as an operator would. A sanitizer's finding shows in the exit status."""
    server.process.terminate()
    assert server.process.wait(60) == 0
