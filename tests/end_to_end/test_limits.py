"""The service when it is full, out of time, short of memory or told to stop."""
import concurrent.futures
import contextlib
import http.client
import resource

import numpy as np

from harness import Reply, Server, npy, request
from wire import ENDLESS, SMALL, connect, head, metric, post, receive, stop, wait_until


def test_a_body_past_the_limit_is_refused_however_it_comes(tmp_path):
    body = bytes(16 << 20)
    with Server(tmp_path, "--max-body", "1MiB") as strict:
        with connect(strict, head("/v1/render", f"Content-Length: {len(body)}")) as unsent:
            assert "--max-body" in receive(unsent).problem(413)["detail"]
        for sent in (body, iter([body])):  # whole before the reply is read; and chunked
            client = http.client.HTTPConnection("127.0.0.1", strict.port)
            client.request("POST", "/v1/render", sent)
            response = client.getresponse()
            refusal = Reply(response.status, response.headers, response.read())
            assert "--max-body" in refusal.problem(413)["detail"]
            client.close()


def test_files_that_could_never_fit_are_refused_before_any_is_drawn(tmp_path):
    with Server(tmp_path, "--max-memory", "1GiB") as modest:
        refusal = modest.call("POST", "/v1/render?files=depth.npy", ENDLESS).problem(413)
        assert "--max-memory" in refusal["detail"] and "152588 MiB" in refusal["detail"]


def test_a_full_queue_says_so_and_clients_that_leave_free_it(tmp_path):
    with Server(tmp_path, "--workers", "1", "--queue", "1") as small:
        with connect(small, post("/v1/render", ENDLESS)):
            wait_until(lambda: metric(small, "workers_busy") == 1)
            with connect(small, post("/v1/render", ENDLESS)):
                wait_until(lambda: metric(small, "queue_length") == 1)
                reply = small.call("POST", "/v1/render", SMALL)
                assert "--queue" in reply.problem(429)["detail"] and reply.headers["Retry-After"]
                small.call("GET", "/readyz").expect(200)
        left = 'requests_total{method="POST",route="/v1/render",status="499"}'
        wait_until(lambda: metric(small, left) == 2)
        small.call("POST", "/v1/render", SMALL).expect(200)


def test_the_deadline_frees_the_worker(tmp_path):
    with Server(tmp_path, "--workers", "1", "--timeout", "0.2") as hasty:
        assert "--timeout" in hasty.call("POST", "/v1/render", ENDLESS).problem(503)["detail"]
        wait_until(lambda: metric(hasty, "workers_busy") == 0)


def test_work_that_fits_alone_waits_its_turn(tmp_path):
    upload = npy(np.ones((256, 256, 256), np.uint8))
    frame = request(SMALL["scene"], {}, "color.npy", width=2400, height=2400, quality="draft")
    with Server(tmp_path, "--workers", "4", "--max-memory", "64MiB") as tight:
        with concurrent.futures.ThreadPoolExecutor(8) as clients:
            replies = clients.map(lambda job: tight.call("POST", *job),
                                  [("/v1/render", frame), ("/v1/worlds", upload)] * 4)
        assert [reply.status for reply in replies] == [200, 201] * 4
        too_much = request(SMALL["scene"], {}, "color.npy", width=5000, height=5000)
        for body in (too_much, bytes(65 << 20), bytes((64 << 20) - 1000)):
            assert "--max-memory" in tight.call("POST", "/v1/render", body).problem(413)["detail"]
        stop(tight)


def test_meshes_shadows_and_scratch_are_freed_for_a_frame(tmp_path):
    def terrain(seed):
        return {"world": {"generate": {"type": "terrain", "seed": seed, "size": [192, 64, 192]}}}

    with Server(tmp_path, "--workers", "4", "--max-memory", "72MiB") as tight:
        scenes = [{"world": {"id": tight.store({"scene": terrain(seed)})["id"]}}
                  for seed in range(4)]
        first = [tight.render(scene, {}, "color.npy", width=700, height=500) for scene in scenes]
        assert metric(tight, "memory_bytes") + 4000 * 4000 * 4 > 72 << 20  # the next does not fit
        tight.render(SMALL["scene"], {}, "color.npy", width=4000, height=4000, quality="draft")
        for scene, expected in zip(scenes, first):
            assert (tight.render(scene, {}, "color.npy", width=700, height=500) == expected).all()
        stop(tight)


def test_idle_and_stalled_clients_are_disconnected_for_a_new_one(tmp_path):
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))

    with Server(tmp_path, preexec_fn=few_descriptors) as crowded, contextlib.ExitStack() as crowd:
        for index in range(200):
            stalled = head("/v1/render", "Content-Length: 400000000") + b"{"
            crowd.enter_context(connect(crowded, stalled if index % 2 else b""))
        crowded.call("POST", "/v1/render", SMALL).expect(200)
        assert metric(crowded, "memory_bytes") < 100e6


def test_dripping_clients_and_clients_that_do_not_read_block_nobody(tmp_path):
    large = request(SMALL["scene"], {}, "color.npy", width=2000, height=2000, quality="draft")
    whole = post("/v1/render", SMALL)
    with Server(tmp_path, "--workers", "1") as lone, connect(lone, post("/v1/render", large)):
        with connect(lone) as dripping:
            for start in range(0, len(whole), 30):
                lone.call("POST", "/v1/render", SMALL).expect(200)
                dripping.sendall(whole[start:start + 30])
            receive(dripping).expect(200)


def test_a_stalled_upload_holds_up_no_other(tmp_path):
    stalled = head("/v1/worlds", "Content-Length: 60000000") + bytes(2 << 20)
    with Server(tmp_path, "--max-memory", "64MiB", "--timeout", "5") as tight:
        with connect(tight, stalled):
            wait_until(lambda: metric(tight, "memory_bytes") > 2 << 20)
            tight.store(np.ones((256, 256, 384), np.uint8))


def test_sigterm_finishes_accepted_work_and_refuses_new(tmp_path):
    whole = post("/v1/render", SMALL)
    with Server(tmp_path) as leaving, connect(leaving, whole[:-1]) as accepted:
        with connect(leaving), connect(leaving, whole[:-1]):  # idle and stalled to the end
            leaving.call("GET", "/readyz").expect(200)
            leaving.process.terminate()
            wait_until(lambda: leaving.call("GET", "/readyz").status == 503)
            leaving.call("POST", "/v1/render", SMALL).problem(503)
            leaving.call("GET", "/healthz").expect(200)
            accepted.sendall(whole[-1:])
            assert receive(accepted).expect(200).headers["Connection"] == "close"
            assert leaving.process.wait(20) == 0
