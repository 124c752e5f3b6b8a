"""Worlds are read whole through symbolic links and from archives; no skip is silent."""
import io
import struct
import tarfile
import zipfile

import pytest

from game_files import info, minecraft_world, region, solid_chunk
from harness import Server, cli, picture

STONE, DIRT = region(solid_chunk("stone")), region(solid_chunk("dirt"))
BOTH = {"minecraft:stone": 4096, "minecraft:dirt": 4096}
LINKED = ["region", "region/r.1.0.mca"]


def linked_world(folder, part, target):
    world = minecraft_world(folder, STONE, DIRT)
    (world / part).rename(target)
    (world / part).symlink_to(target)
    return world


@pytest.mark.parametrize("part", LINKED)
def test_a_change_behind_a_link_makes_batch_draw_again(tmp_path, part):
    world = linked_world(tmp_path / "in/world", part, tmp_path / "moved")
    assert info(world)["materials"] == BOTH
    (world / "loop").symlink_to("/")
    pictures = []
    for content in DIRT, STONE:
        (world / "region/r.1.0.mca").write_bytes(content)
        cli("batch", tmp_path / "in", "-o", tmp_path / "out")
        pictures.append(picture(next((tmp_path / "out").glob("world*.png"))))
    assert (pictures[0] != pictures[1]).any()


def test_a_link_to_nothing_is_a_warning(tmp_path):
    world = linked_world(tmp_path / "world", LINKED[1], tmp_path / "moved")
    (tmp_path / "moved").unlink()
    assert b"r.1.0.mca is a symbolic link" in cli("info", world).stderr


@pytest.mark.parametrize("part", LINKED)
def test_the_service_follows_links_only_within_its_root(tmp_path, part):
    root = tmp_path / "root"
    inside = linked_world(root / "inside", part, root / "moved")
    (inside / "datapacks").symlink_to(tmp_path)
    linked_world(root / "outside", part, tmp_path / "root-sibling")
    linked_world(root / "nowhere", part, tmp_path / "gone")
    (tmp_path / "gone").rename(tmp_path / "renamed")
    with Server(tmp_path / "data", "--root", root) as server:
        assert server.store({"scene": {"world": {"file": "inside"}}})["materials"] == BOTH
        refusals = [server.call("POST", "/v1/worlds", {"scene": {"world": {"file": name}}})
                    .problem(403)["detail"].replace(name, "") for name in ("outside", "nowhere")]
    assert part in refusals[0] and refusals[0] == refusals[1]


def tar(*members):
    """Returns a tar of (path, bytes) for files, and of (path, type, target) for links."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for path, *rest in members:
            header = tarfile.TarInfo(path)
            if len(rest) == 2:
                header.type, header.linkname = rest
                archive.addfile(header)
            else:
                header.size = len(rest[0])
                archive.addfile(header, io.BytesIO(rest[0]))
    return packed.getvalue()


@pytest.mark.parametrize("members", [
    [("w/region/r.1.0.mca", STONE), ("./w//region/r.1.0.mca", DIRT)],
    [("x/old", DIRT), ("w/region/r.1.0.mca", tarfile.LNKTYPE, "x/old"), ("x/old", STONE)],
    [("w/region/r.1.0.mca", tarfile.SYMTYPE, "../../next"), ("next", tarfile.SYMTYPE, "x/old"),
     ("x/old", DIRT)]], ids=["second copy", "hard link", "symbolic links"])
def test_a_tar_is_read_as_it_would_unpack(server, members):
    stored = server.store(tar(("w/region/r.0.0.mca", STONE), *members))
    assert stored["materials"] == BOTH and not stored["warnings"]


def test_a_tars_link_to_a_folder_is_followed_and_one_to_nothing_is_named(server):
    stored = server.store(tar(("w/region", tarfile.SYMTYPE, "../disk"), ("disk/r.0.0.mca", DIRT),
                              ("disk/r.1.0.mca", tarfile.SYMTYPE, "/mnt/other")))
    assert stored["voxels"] == 4096 and "disk/r.1.0.mca" in stored["warnings"][0]


def test_the_outermost_world_is_read_and_the_others_are_named(server):
    worlds = {"A long name/": STONE, "A long name/backup/": DIRT, "a/b/": DIRT}
    members = [member for folder, content in worlds.items() for member in (
        (folder + "level.dat", b""), (folder + "region/r.0.0.mca", content),
        (folder + "DIM-1/region/r.0.0.mca", DIRT))]
    stored = server.store(tar(*members))
    assert stored["materials"] == {"minecraft:stone": 4096}
    assert stored["warnings"][0].endswith("another: A long name/backup/, a/b/")


def test_a_zip_of_deflate64_is_refused_by_that_name(server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("r.0.0.mca", STONE)
    body = bytearray(packed.getvalue())
    body[8] = body[body.index(b"PK\1\2") + 10] = 9  # These bytes give the method.
    detail = server.call("POST", "/v1/worlds", bytes(body)).problem(422)["detail"]
    assert "Deflate64" in detail and "damaged" not in detail


@pytest.mark.parametrize("width", [10, 32, ord('"'), ord("["), ord("{")])
def test_a_slab6_file_is_refused_by_that_name(server, tmp_path, width):
    path = tmp_path / "model.vox"
    path.write_bytes(struct.pack("<3I", width, 2, 3) + bytes(width * 6 + 768))
    assert "Slab6" in server.call("POST", "/v1/render", path.read_bytes()).problem(415)["detail"]
    assert b"Slab6" in cli("render", path, "-o", tmp_path / "out.png", status=2).stderr
