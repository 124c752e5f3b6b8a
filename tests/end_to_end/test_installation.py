"""make install, make uninstall and the package: what they bring, and that each piece works."""
import configparser
import os
import re
import shlex
import subprocess

import pytest

from harness import BINARY, PROJECT, cli, picture, vox


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900,
                          **options)
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr[-1500:]
    return done


def make(*arguments):
    return run("make", "-C", PROJECT, f"BUILD={os.path.relpath(os.path.dirname(BINARY), PROJECT)}",
               *arguments)


def commands():
    listed = cli("--help").stdout.decode().split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in listed.splitlines()]


def flags_of(command):
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", cli(command, "--help").stdout.decode(), re.M))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    place = tmp_path_factory.mktemp("installed") / "my prefix"
    make("install", f"PREFIX={place}")
    return place


def test_the_package_works_away_from_the_checkout(tmp_path):
    package = re.search(r"voxshot_\S+\.deb", make("deb").stdout)[0]
    package = os.path.join(os.path.dirname(BINARY), package)
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    assert all(name in depends for name in ("libmicrohttpd", "libarchive", "libpng", "libc6 (>="))
    run("dpkg-deb", "--extract", package, tmp_path)
    assert str(PROJECT).encode() + b"/" not in (tmp_path / "usr/bin/voxshot").read_bytes()
    run(PROJECT / "tests/use-installed", cwd="/",
        env={"PATH": f"{tmp_path}/usr/bin:/usr/bin:/bin", "HOME": str(tmp_path)})


def test_uninstall_removes_all_that_was_installed_and_nothing_else(tmp_path):
    place = (f"DESTDIR={tmp_path}", "PREFIX=/opt/tools")
    make("install", *place)
    entry = (tmp_path / "opt/tools/share/thumbnailers/voxshot.thumbnailer").read_text()
    assert "TryExec=/opt/tools/bin/voxshot\n" in entry
    assert (tmp_path / "opt/tools/share/voxshot/luanti/voxshot_dump/init.lua").is_file()
    own = tmp_path / "opt/tools/share/voxshot/scenes/my own.json"
    own.write_text("{}")
    make("uninstall", *place)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [own]


def test_the_manual_page_has_every_command_and_flag(prefix):
    shown = run("man", "--warnings", "-l", prefix / "share/man/man1/voxshot.1")
    assert "warning" not in shown.stderr
    sections = dict(re.findall(r"^   voxshot (\w+)\n((?:(?: {4}.*)?\n)+)", shown.stdout, re.M))
    assert list(sections) == commands()
    for command, text in sections.items():
        assert flags_of(command) <= set(re.findall(r"--[\w-]+", text))


def bash_offers(prefix, line):
    script = ('. "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
              '_voxshot voxshot "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
    return run("bash", "-c", script, "-", prefix / "share/bash-completion/completions/voxshot",
               *line.split(" ")).stdout.split()


def fish_offers(prefix, line):
    done = run("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
               prefix / "share/fish/vendor_completions.d/voxshot.fish", line,
               env={**os.environ, "HOME": str(prefix)})
    return [offer.split("\t")[0] for offer in done.stdout.splitlines()]


def zsh_offers(prefix, line):
    """zsh completes only at a terminal, so one is typed at and asked to list."""
    script = r"""
        zmodload zsh/zpty
        zpty shell zsh -f -i
        zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
        zpty -w shell 'compadd() { local -a all; [[ " $* " == *" -"[OAD]" "* ]] ||
            { builtin compadd -O all "$@"; print -l "" offer:$^all }; builtin compadd "$@" }'
        zpty -w shell 'offer() { _main_complete; print; print all-$((1))-listed }'
        zpty -w shell 'zle -C offer complete-word offer; bindkey "^I" offer'
        zpty -n -w shell "$2"$'\t'
        zpty -r shell shown '*all-1-listed*'
        print -r -- $shown"""
    shown = run("zsh", "-f", "-c", script, "-", prefix / "share/zsh/site-functions", line).stdout
    return re.findall(r"^offer:(\S+)$", shown, re.M)


@pytest.mark.parametrize("offers", [bash_offers, fish_offers, zsh_offers])
def test_completion(prefix, offers):
    assert set(offers(prefix, "voxshot ")) >= set(commands())
    for command in commands():
        assert set(offers(prefix, f"voxshot {command} --")) == flags_of(command) | {"--help"}
    assert set(offers(prefix, "voxshot render --quality ")) == {"draft", "standard", "high",
                                                                "photo"}
    assert set(offers(prefix, "voxshot map --views ")) == {"top", "isometric"}
    assert set(offers(prefix, "voxshot map --dimensions n")) == {"nether"}
    assert set(offers(prefix, "voxshot map --direction north")) == {"northwest", "northeast"}
    assert set(offers(prefix, "voxshot render --background ")) == {"sky", "transparent"}
    assert set(offers(prefix, "voxshot tiles --view i")) == {"isometric"}
    assert set(offers(prefix, "voxshot render --files h")) == {"hit.npy"}


def test_a_pack_is_completed_as_a_path(prefix):
    assert f"{PROJECT}/LICENSE" in fish_offers(prefix, f"voxshot render --pack {PROJECT}/LIC")


def test_a_file_manager_gets_a_thumbnail(prefix, tmp_path):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(prefix / "share/thumbnailers/voxshot.thumbnailer")
    entry = entry["Thumbnailer Entry"]
    globs = [line.split(":") for line in (prefix / "share/mime/globs2").read_text().splitlines()]
    types = {glob[2]: glob[1] for glob in globs if len(glob) > 2}
    assert {"*.vox", "*.qb", "*.schem", "*.litematic", "*.mca", "*.mts"} <= set(types)
    assert set(types.values()) == set(entry["MimeType"].rstrip(";").split(";"))

    model, thumbnail = tmp_path / "Château fort.VOX", tmp_path / ".gnome_desktop_thumbnail.A1B2C3"
    model.write_bytes(vox((2, 2, 2), [(0, 0, 0, 1), (1, 1, 1, 2)]))
    values = {"%i": model, "%o": thumbnail, "%s": 128}
    run(*(values.get(word, word) for word in shlex.split(entry["Exec"])))
    alpha = picture(thumbnail)[..., 3]
    assert alpha.shape == (128, 128) and alpha[0, 0] == 0 and alpha.max() == 255


def test_only_its_signature_makes_an_mts_file_ours(prefix, tmp_path):
    for content, ours in (b"export const a = 1;\n", False), (b"MTSM\0\4" + bytes(40), True):
        (tmp_path / "file.mts").write_bytes(content)
        told = subprocess.check_output(
            ["gio", "info", "-a", "standard::content-type", tmp_path / "file.mts"],
            env={**os.environ, "XDG_DATA_HOME": str(prefix / "share")})
        assert (b"luanti" in told) == ours
