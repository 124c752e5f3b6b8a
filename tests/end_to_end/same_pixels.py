"""Every scene at every quality gives the same bytes, however voxshot is built and run.
`make check-same-pixels` makes the other builds and runs these."""
import concurrent.futures
import json
import os
import pathlib
import re
import shutil
import subprocess

import pytest

from harness import BINARY, PROJECT, Server, untar
from our_scenes import digest, requests

BUILD = PROJECT / "build"
ARM64 = ["qemu-aarch64", "-L", BUILD / "arm64-root"]
PROGRAMS = {"gcc": [BINARY], "clang": [BUILD / "clang/voxshot"],
            "gcc -O0": [BUILD / "unoptimised/voxshot"], "arm64": [*ARM64, BUILD / "arm64/voxshot"]}
FILES = ["color.npy", "color.png", "depth.npy", "depth.png", "depth.u32", "depth-preview.png",
         "normal.npy", "normal.png", "hit.npy", "frame.json"]
TRACED = {"features/photo.json", "features/shapes.json", "actors.json", "village-night.json"}
# IEEE 754 leaves these no freedom.
EXACT = {"ceil", "copysign", "fabs", "floor", "fmod", "frexp", "ilogb", "ldexp", "lround",
         "llround", "modf", "nextafter", "round", "scalbn", "sqrt", "trunc"}
FUSED_OR_ESTIMATED = re.compile(
    r"\t(vfc?n?m(?:add|sub)\w*|v?(?:rcp|rsqrt)\w*|fn?m(?:add|sub|l[as]|ad|sb)\w*|fcmla"
    r"|frecp[es]|frsqrt[es])\s")


def variants():
    """Each scene at each quality. Workers share out only a large frame, so one is."""
    scenes = requests()
    scenes["large"] = {**scenes["valley.json"], "output": {"width": 1283, "height": 717}}
    # Traced light is slow without optimisation and under emulation, so those pictures are small.
    photo = {"quality": "photo", "samples": 2, "files": [*FILES, "radiance.npy"]}
    outputs = [{"quality": quality, "files": FILES} for quality in ("draft", "standard", "high")]
    return [{**scene, "name": f"scenes/{name}-{output['quality']}",
             "output": {**scene.get("output", {}), **output}}
            for name, scene in scenes.items()
            for output in outputs + [{**photo, "width": 64, "height": 48}] * (name in TRACED)]


def draw(program, cases, folder, workers, isa="avx512"):
    """The digests of all files, from one process that takes the cases in their order."""
    done = subprocess.run([*program, "batch", "-", "-o", folder, "--workers", str(workers)],
                          input="\n".join(map(json.dumps, cases)), text=True,
                          env={**os.environ, "VOXSHOT_ISA": isa}, capture_output=True)
    assert done.returncode == 0, done.stderr
    digests = {str(path.relative_to(folder)): digest(path.read_bytes())
               for case in cases for path in folder.glob(case["name"] + ".*")}
    shutil.rmtree(folder)
    return digests


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    """From a process a case, so that nothing was drawn before it."""
    folder, digests = tmp_path_factory.mktemp("expected") / "out", {}
    for case in variants():
        digests |= draw([BINARY], [case], folder, workers=1, isa="baseline")
    assert len(digests) >= len(variants()) * len(FILES)
    return digests


def differing(found, expected):
    return sorted(name for name in found.keys() | expected.keys()
                  if found.get(name) != expected.get(name))


def shuffled(rng):
    cases = variants()
    rng.shuffle(cases)
    return cases


@pytest.mark.parametrize("build, isa", [
    *((build, isa) for build in ("gcc", "clang", "gcc -O0")
      for isa in ("baseline", "avx2", "avx512")), ("arm64", "baseline")])
def test_builds_and_code_paths(expected, rng, tmp_path, build, isa):
    version = subprocess.check_output([*PROGRAMS[build], "--version"], text=True,
                                      env={**os.environ, "VOXSHOT_ISA": isa})
    if isa not in version:
        pytest.skip(f"this CPU has no {isa}")
    assert differing(draw(PROGRAMS[build], shuffled(rng), tmp_path, 2, isa), expected) == []


@pytest.mark.parametrize("workers", [1, 3, 8])
def test_any_order_with_any_number_of_workers(expected, rng, tmp_path, workers):
    assert differing(draw([BINARY], shuffled(rng), tmp_path, workers), expected) == []


@pytest.mark.parametrize("workers, clients", [(1, 1), (5, 1), (4, 6)])
def test_any_order_of_requests_to_a_service(expected, rng, tmp_path, workers, clients):
    def ask(case):
        files = untar(server.call("POST", "/v1/render", case).expect(200).body)
        return {f"{case['name']}.{name.replace('color.png', 'png')}": digest(body)  # as in a batch
                for name, body in files.items()}

    with Server(tmp_path, "--workers", str(workers)) as server, \
            concurrent.futures.ThreadPoolExecutor(clients) as pool:
        for _ in ("cold", "warm"):
            found = dict(item for files in pool.map(ask, shuffled(rng)) for item in files.items())
            assert differing(found, expected) == []


def tool(build, name, *arguments):
    program = "aarch64-linux-gnu-" * (build == "arm64") + name
    return subprocess.check_output([program, *arguments], text=True)


def inexact_instructions(build, program):
    return set(FUSED_OR_ESTIMATED.findall(tool(build, "objdump", "-d", program)))


def inexact_imports(build, program):
    def symbols(*arguments):
        listed = tool(build, "nm", "--dynamic", "--just-symbols", *arguments)
        return {symbol.split("@")[0] for symbol in listed.split()}

    libm = pathlib.Path(tool(build, "gcc", "-print-file-name=libm.so.6").strip())
    taken = symbols("--undefined-only", program) & symbols("--defined-only", libm)
    return taken - EXACT - {name + "f" for name in EXACT}


@pytest.mark.parametrize("build", PROGRAMS)
def test_nothing_in_the_program_is_fused_estimated_or_left_to_libm(build):
    assert inexact_instructions(build, PROGRAMS[build][-1]) == set()
    assert inexact_imports(build, PROGRAMS[build][-1]) == set()


@pytest.mark.parametrize("build, flags", [("gcc", ["-mfma"]), ("arm64", [])])
def test_those_searches_find_what_is_planted(tmp_path, build, flags):
    source, program = tmp_path / "planted.c", tmp_path / "planted.so"
    source.write_text(
        "#include <math.h>\nfloat f(float a, float b) { return a * b + tanf(a) + floorf(b); }\n")
    tool(build, "gcc", "-O2", "-shared", *flags, source, "-lm", "-o", program)
    assert inexact_instructions(build, program)
    assert inexact_imports(build, program) == {"tanf"}
