"""Builds the Dockerfile with buildah, and runs it as an engine would, where there is none."""
import contextlib
import dataclasses
import json
import os
import pathlib
import subprocess

from harness import PROJECT

# In namespaces of its own, with a read-only root and no /tmp. Its arguments: the root, the user,
# the working folder, a volume's source and its place, and then the environment and the command.
START = r"""
    root=$1 user=$2 folder=$3 source=$4 place=$5 && shift 5
    ip link set lo up
    mount --bind -o ro "$root" "$root"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --bind "$source" "$root$place"
    exec chroot --userspec="$user" --groups= "$root" env -i -C "$folder" "$@"
"""


def output(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout.strip()


@dataclasses.dataclass
class Image:
    root: pathlib.Path
    config: dict

    def start(self, volume, place, *arguments, user=None, entrypoint=None):
        """As docker run --read-only -v VOLUME:PLACE -w PLACE. Its command is process 1."""
        program = self.config["Entrypoint"] if entrypoint is None else entrypoint
        return subprocess.Popen(
            ["unshare", "--mount", "--net", "--pid", "--kill-child", "sh", "-ec", START, "-",
             self.root, user or self.config["User"], place, volume, place, *self.config["Env"],
             *program, *(arguments or self.config["Cmd"])],
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def run(self, project, *arguments, status=0, **options):
        with self.start(project, "/project", *arguments, **options) as container:
            said = container.communicate(timeout=600)[0]
        assert container.returncode == status, said
        return said


def first_process(container):
    task = pathlib.Path(f"/proc/{container.pid}/task/{container.pid}")
    return int((task / "children").read_text())


@contextlib.contextmanager
def built_image(scratch):
    storage = scratch / "storage.conf"
    storage.write_text(f'[storage]\ndriver = "vfs"\ngraphroot = "{scratch}/store"\n'
                       f'runroot = "{scratch}/run"\n')
    variables = {**os.environ, "CONTAINERS_STORAGE_CONF": str(storage),
                 "BUILDAH_ISOLATION": "chroot"}

    def buildah(*arguments):
        return output("buildah", *arguments, env=variables)

    try:
        output("mmdebstrap", "--variant=minbase", "bookworm", scratch / "base.tar")
        base = buildah("from", "scratch")
        buildah("add", base, scratch / "base.tar", "/")
        buildah("commit", "--rm", base, "localhost/base")
        output("make", "-C", PROJECT, "image", "ENGINE=buildah", "BASE=localhost/base",
               "IMAGE=localhost/voxshot", env=variables)
        facts = json.loads(buildah("inspect", "--type=image", "localhost/voxshot"))
        root = pathlib.Path(buildah("mount", buildah("from", "--pull-never", "localhost/voxshot")))
        (root / "project").mkdir()
        yield Image(root, facts["Docker"]["config"])
    finally:
        subprocess.run(["buildah", "rmi", "--all", "--force"], env=variables, capture_output=True)
        (scratch / "base.tar").unlink(missing_ok=True)
