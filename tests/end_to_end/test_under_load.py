"""What one request or input must not do to the others, or to the process."""
import concurrent.futures
import contextlib
import json
import os
import pathlib
import signal
import subprocess

import pytest

from harness import BINARY, Server, cli, request, untar
from wire import ENDLESS, SMALL, connect, head, metric, post, receive, wait_until

LARGE_REPLY = request(SMALL["scene"], {}, "color.npy", width=3840, height=2160, quality="draft")
ANSWERED = 'requests_total{method="POST",route="/v1/render",status="%d"}'


@pytest.mark.parametrize("workers", ["1", "3"])
def test_a_batch_of_endless_lines_holds_up_no_frame(tmp_path, workers):
    lines = "\n".join(json.dumps({**ENDLESS, "name": str(i)}) for i in range(8)).encode()
    with Server(tmp_path, "--workers", workers) as busy:
        with connect(busy, head("/v1/batch", f"Content-Length: {len(lines)}") + lines):
            wait_until(lambda: metric(busy, "workers_busy") == int(workers))
            busy.call("POST", "/v1/render", SMALL).expect(200)
            assert metric(busy, "workers_busy") == int(workers)


def test_a_request_that_lacks_memory_holds_up_no_frame(tmp_path):
    too_large = request(SMALL["scene"], {}, "color.png", "normal.png", width=3000, height=3000)
    with Server(tmp_path, "--workers", "3", "--max-memory", "128MiB") as tight:
        with connect(tight, post("/v1/render", ENDLESS)) as endless:
            wait_until(lambda: metric(tight, "workers_busy") > 0)
            with connect(tight, post("/v1/render", too_large)) as waiting:
                for _ in range(20):
                    tight.call("POST", "/v1/render", SMALL).expect(200)
                assert metric(tight, ANSWERED % 503) == 0
                endless.close()
                assert "--max-memory" in receive(waiting).problem(413)["detail"]


def test_unread_replies_hold_up_no_frame_and_all_arrive(tmp_path):
    with Server(tmp_path, "--workers", "2", "--max-memory", "160MiB") as tight:
        with contextlib.ExitStack() as stack:
            clients = [stack.enter_context(connect(tight, post("/v1/render", LARGE_REPLY)))
                       for _ in range(7)]
            wait_until(lambda: metric(tight, "queue_length") == 0
                       and metric(tight, "memory_bytes") > 90e6)
            tight.call("POST", "/v1/render", SMALL).expect(200)
            with concurrent.futures.ThreadPoolExecutor(7) as readers:
                assert [reply.status for reply in readers.map(receive, clients)] == [200] * 7


def test_what_fits_with_one_worker_fits_with_many(tmp_path):
    lines = "\n".join(json.dumps({**LARGE_REPLY, "name": str(i)}) for i in range(4)).encode()
    with Server(tmp_path, "--workers", "8", "--max-memory", "80MiB") as tight:
        files = untar(tight.call("POST", "/v1/batch", lines).expect(200).body)
    assert set(files) == {"results.jsonl", *(f"{i}/color.npy" for i in range(4))}


def test_resident_memory_stays_near_the_limit(tmp_path):
    def draw(seed):
        scene = {"world": {"generate": {"seed": seed, "size": [256, 64, 256]}}}
        return tight.call("POST", "/v1/render", request(scene, {}, width=900, height=700)).status

    with Server(tmp_path, "--workers", "16", "--max-memory", "64MiB") as tight:
        program = tight.peak_mib()
        with concurrent.futures.ThreadPoolExecutor(16) as clients:
            assert list(clients.map(draw, range(32))) == [200] * 32
        sanitized = b"san.so" in pathlib.Path(f"/proc/{tight.process.pid}/maps").read_bytes()
        assert sanitized or tight.peak_mib() < 64 * 1.25 + program + 8


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("command, output", [("render", "out"), ("render", "out.tar"),
                                             ("batch", "out")])
def test_a_containers_first_process_obeys_signals(tmp_path, command, output, ending):
    isolated = ["unshare", "--map-root-user", "--pid", "--fork", "--kill-child"]
    if subprocess.run([*isolated, "true"]).returncode:
        pytest.skip("this system grants no namespaces")
    (tmp_path / "endless.json").write_text(json.dumps(ENDLESS))
    with subprocess.Popen([*isolated, BINARY, command, "endless.json", "-o", output],
                          cwd=tmp_path) as outer:
        try:
            wait_until(lambda: len(os.listdir(tmp_path)) > 1)
            first = pathlib.Path(f"/proc/{outer.pid}/task/{outer.pid}/children").read_text()
            os.kill(int(first), ending)
            assert outer.wait(30) == 128 + ending
        finally:
            outer.kill()


def test_a_retry_for_memory_repeats_nothing_on_standard_output(tmp_path):
    frames = {**request(SMALL["scene"], {}, "frame.json", "color.npy", width=2000, height=2000,
                        quality="draft"), "animation": {"frames": 2}}
    (tmp_path / "frames.json").write_text(json.dumps(frames))
    command = "render", tmp_path / "frames.json", "-o", "-"
    whole = cli(*command).stdout
    start = cli(*command, "--max-memory", "44MiB", status=2).stdout
    assert start and whole.startswith(start)
