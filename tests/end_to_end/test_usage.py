"""--help, --version, and what a mistyped command line is told."""
import re

import pytest

from folders import library
from harness import PROJECT, cli, vox

COMMANDS = re.findall(r"^  (\w+)  ", cli("--help").stdout.decode(), re.M)


def test_version_gives_the_revision_and_the_code_path(monkeypatch):
    monkeypatch.setenv("VOXSHOT_ISA", "baseline")
    assert re.fullmatch(rb"voxshot \d+\.\d+\.\d+ \(revision \d+, baseline\)\n",
                        cli("--version").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_a_terminal_and_the_manual_has_its_flags(command):
    text = cli(command, "--help").stdout.decode()
    assert text == cli("help", command).stdout.decode()
    assert f"Example:\n  voxshot {command} " in text
    assert max(map(len, text.splitlines())) <= 80
    manual = "".join(page.read_text() for page in (PROJECT / "docs").glob("*.md"))
    for flag in re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.M):
        assert flag in manual


@pytest.mark.parametrize("command", sorted(set(COMMANDS) - {"serve", "health"}))
def test_the_example_of_help_runs(command, tmp_path):
    example = cli(command, "--help").stdout.decode().split("Example:\n")[1].split("\n")[0].split()
    given = tmp_path / example[2]
    model = given if given.suffix or command in ("tiles", "map") else given / "castle.vox"
    model.parent.mkdir(parents=True, exist_ok=True)
    model.write_bytes(vox((1, 1, 1), [(0, 0, 0, 1)]))
    if command == "snapshot":
        cli("snapshot", given, "--update")
    cli(*example[1:], cwd=tmp_path)


@pytest.mark.parametrize("line, cure", [
    ("rendr a.vox", "did you mean render?"),
    ("--verison", "did you mean --version?"),
    ("castle.vox", "voxshot render castle.vox -o"),
    ("render a.vox -o a.png --widht 3", "did you mean --width?"),
    ("render a.vox -o a.png -width 3", "did you mean --width?"),
    ("render a.vox --hepl", "did you mean --help?"),
    ("info a.vox --width 3", "info has no flag --width"),
    ("serve --port 80", "--listen"),
    ("render hut.vox --transparent", "--background"),
    ("tiles hut.vox --isometric", "--view"),
    ("render a.vox", "--output is missing"),
    ("render a.vox a.png", "-o OUT"),
])
def test_a_mistake_is_told_its_cure(line, cure):
    assert cure in cli(*line.split(), status=2).stderr.decode()


@pytest.mark.parametrize("command", ["render -o hut.png", "info", "batch -o out", "tiles -o map",
                                     "snapshot --update"])
def test_every_command_takes_the_limits_of_the_service(command, tmp_path):
    library(tmp_path, ["hut.vox"])
    line = [*command.split(), "." if "snapshot" in command else "hut.vox", "--workers=1",
            "--timeout=99", "--max-json=1M", "--max-pixels=9e6", "--max-memory=1G", "--max-data=1G"]
    cli(*line, "--max-body=1M", cwd=tmp_path)
    refused = cli(*line, "--max-body=9", cwd=tmp_path,
                  status=1 if line[0] in ("batch", "snapshot") else 2)
    assert b"--max-body" in refused.stderr
