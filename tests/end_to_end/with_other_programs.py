"""Tests that need HAProxy and promtool; `make check-deploy` provides them and runs these."""
import concurrent.futures
import contextlib
import copy
import os
import subprocess
import threading

from harness import PROJECT, Server, spare_port
from wire import ENDLESS, MODEL, SMALL, connect, metric, post, stop, wait_until

FRAMES = 'requests_total{method="POST",route="/v1/render",status="200"}'


def test_the_metrics_pass_promtool(server):
    server.call("POST", "/v1/render", SMALL).expect(200)
    server.call("GET", "/nowhere").expect(404)
    subprocess.run(["promtool", "check", "metrics"], input=server.call("GET", "/metrics").body,
                   check=True)


def answers(proxy):
    with contextlib.suppress(ConnectionError):
        return proxy.call("GET", "/readyz").status == 200
    return False


@contextlib.contextmanager
def haproxy(first, second):
    proxy = copy.copy(first)
    proxy.port = spare_port()
    addresses = {f"VOXSHOT_{name}": f"127.0.0.1:{server.port}"
                 for name, server in (("PROXY", proxy), ("FIRST", first), ("SECOND", second))}
    proxy.process = subprocess.Popen(["haproxy", "-db", "-f", PROJECT / "deploy/haproxy.cfg"],
                                     env={**os.environ, **addresses})
    with proxy:
        wait_until(lambda: answers(proxy))
        yield proxy


def keep_asking(proxy, enough):
    for _ in range(20_000):
        if enough.is_set():
            return
        scene = {"world": {"id": proxy.store(MODEL)["id"]}}
        proxy.render(scene, {}, "color.png")


def test_no_request_fails_while_a_replica_restarts(tmp_path):
    enough = threading.Event()
    with contextlib.ExitStack() as running:
        first, second = (running.enter_context(Server(tmp_path, "--workers", "1")) for _ in "ab")
        proxy = running.enter_context(haproxy(first, second))
        clients = running.enter_context(concurrent.futures.ThreadPoolExecutor(4))
        running.callback(enough.set)
        load = [clients.submit(keep_asking, proxy, enough) for _ in range(4)]
        for _ in range(3):
            wait_until(lambda: metric(first, FRAMES) >= 20)
            stop(first)
            served = metric(second, FRAMES)
            wait_until(lambda: metric(second, FRAMES) >= served + 20)
            first = running.enter_context(Server(tmp_path, "--workers", "1", port=first.port))
        enough.set()
        for client in load:
            client.result()
        assert proxy.call("GET", "/metrics").status == 404


def test_a_render_that_timed_out_runs_once(tmp_path):
    with Server(tmp_path, "--timeout", "0.2") as only, haproxy(only, only) as proxy:
        proxy.call("POST", "/v1/render", ENDLESS).problem(503)
        assert metric(only, FRAMES.replace("200", "503")) == 1


def test_a_client_that_leaves_cancels_its_render(tmp_path):
    with Server(tmp_path) as only, haproxy(only, only) as proxy:
        with connect(proxy, post("/v1/render", ENDLESS)):
            wait_until(lambda: metric(only, "workers_busy") > 0)
        wait_until(lambda: metric(only, FRAMES.replace("200", "499")) == 1)
