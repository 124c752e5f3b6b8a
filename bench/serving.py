"""Runs voxshot as a service on loopback, for the benches that measure it from outside."""
import contextlib
import dataclasses
import http.client
import json
import os
import pathlib
import platform
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping


@dataclasses.dataclass
class Answer:
    body: bytes
    ms: dict[str, float]  # the stages of Server-Timing, and "wall" as the client saw it


@dataclasses.dataclass
class Service:
    pid: int
    address: str

    def call(self, method: str, path: str, body: bytes | None = None) -> Answer:
        start = time.perf_counter()
        with contextlib.closing(http.client.HTTPConnection(self.address)) as connection:
            connection.request(method, path, body)
            reply = connection.getresponse()
            content = reply.read()
        wall = (time.perf_counter() - start) * 1e3
        if reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {content.decode()}")
        stages = re.findall(r"(\w+);dur=([\d.]+)", reply.headers.get("Server-Timing", ""))
        return Answer(content, {"wall": wall, **{name: float(ms) for name, ms in stages}})

    def store(self, body: bytes) -> str:
        return str(json.loads(self.call("POST", "/v1/worlds", body).body)["id"])

    def metrics(self) -> dict[str, float]:
        """By name and labels, without the prefix."""
        text = self.call("GET", "/metrics").body.decode()
        return {name: float(value) for name, value in re.findall(r"(?m)^voxshot_(.+) (\S+)$", text)}

    def memory_mib(self, field: str = "VmRSS") -> float:
        status = pathlib.Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def page_faults(self) -> int:
        fields = pathlib.Path(f"/proc/{self.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return int(fields[7])


@contextlib.contextmanager
def serve(binary: pathlib.Path, workers: int, *flags: str,
          variables: Mapping[str, str] | None = None) -> Iterator[Service]:
    with tempfile.TemporaryDirectory() as data, subprocess.Popen(
            [binary, "serve", "--listen", "127.0.0.1:0", "--data", data, "--workers", str(workers),
             *flags], env={**os.environ, **(variables or {})},
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield Service(process.pid, process.stdout.readline().split("http://")[1].split()[0])
        finally:
            process.terminate()


def describe_machine(binary: pathlib.Path) -> str:
    model = re.search(r"(?m)^model name\s*: (.*)$", pathlib.Path("/proc/cpuinfo").read_text())
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    version = subprocess.check_output([binary, "--version"], text=True).strip()
    return (f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} CPUs, "
            f"{system}; {version}")
