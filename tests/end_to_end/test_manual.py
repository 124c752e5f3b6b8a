"""The README's commands do what it says, and the manual's links lead somewhere."""
import os
import re
import shutil
import signal
import subprocess

import numpy as np
import pytest

from harness import BINARY, PROJECT, picture, vox

README = (PROJECT / "README.md").read_text()
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md"))]


@pytest.fixture
def address(tmp_path):
    """That of `make run`."""
    build = os.path.relpath(os.path.dirname(BINARY), PROJECT)
    variables = {"VOXSHOT_LISTEN": "127.0.0.1:0", "VOXSHOT_DATA": str(tmp_path / "data")}
    with subprocess.Popen(["make", "run", f"BUILD={build}"], cwd=PROJECT, text=True,
                          env={**os.environ, **variables}, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, start_new_session=True) as make:
        try:
            yield next(line for line in make.stdout if " is serving on " in line).split()[5][7:]
        finally:
            os.killpg(make.pid, signal.SIGTERM)


def test_the_commands_of_the_readme(address, tmp_path):
    first, *blocks = re.findall(r"^```sh\n(.*?)^```", README, re.M | re.S)
    assert re.findall(r"^make \w+", first, re.M) == ["make run", "make test"]
    shutil.copytree(PROJECT / "scenes", tmp_path / "scenes")
    (tmp_path / "build").symlink_to(os.path.dirname(BINARY))
    (tmp_path / "models").mkdir()
    for place in ("castle.vox", "models/castle.vox"):
        (tmp_path / place).write_bytes(vox((3, 3, 3), [(0, 0, 0, 9), (1, 1, 1, 40), (2, 1, 2, 80)]))

    for block in blocks:
        done = subprocess.run(["bash", "-euo", "pipefail", "-c",
                               block.replace("localhost:8080", address)],
                              cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0 and "warning" not in done.stderr, block + done.stderr
        for name in re.findall(r"-o (\S+\.png)", block):
            assert picture(tmp_path / name).std() > 10

    assert picture(tmp_path / "color.png").shape == (600, 800, 4)
    assert 0.3 < (np.load(tmp_path / "depth.npy") > 0).mean() < 1
    for made in ("frame.json", "thumbnails/castle.vox.png", "thumbnails/index.html",
                 "map/0/0/0.png", "map/index.html", "report/index.html", "report/junit.xml"):
        assert (tmp_path / made).is_file()


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \[.*?\]\((docs/[^)#]+)\)", README, re.M)
    assert sorted(PROJECT / page for page in listed) == PAGES[1:]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"\s]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
