"""deploy/shards/slurm.sbatch under a real Slurm: one node, on loopback, started by the test."""
import contextlib
import os
import socket
import subprocess

import pytest

from folders import contents, library, numbered, statuses, wait_for
from harness import BINARY, PROJECT, cli

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Slurm's daemons need root")

CONFIGURATION = """
ClusterName=local
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.sock
SlurmUser=root
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/controller.pid
SlurmdPidFile={folder}/node.pid
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
"""


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def slurm(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True).stdout.strip()


@contextlib.contextmanager
def daemon(*command):
    with subprocess.Popen(command) as process:
        try:
            yield
        finally:
            process.terminate()


@pytest.fixture
def cluster(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("slurm")
    (folder / "key").write_bytes(os.urandom(128))
    (folder / "key").chmod(0o600)
    (folder / "slurm.conf").write_text(CONFIGURATION.format(folder=folder, ports=free_ports()))
    monkeypatch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
    monkeypatch.setenv("VOXSHOT", BINARY)
    with daemon("/usr/sbin/munged", "--foreground", "--force", f"--key-file={folder}/key",
                f"--socket={folder}/munge.sock", f"--pid-file={folder}/munge.pid",
                f"--seed-file={folder}/munge.seed"):
        wait_for((folder / "munge.sock").exists)
        with daemon("/usr/sbin/slurmctld", "-D"), daemon("/usr/sbin/slurmd", "-DN", "localhost"):
            wait_for(lambda: slurm("sinfo", "--noheader", "--format=%t") == "idle")
            yield
            slurm("scancel", "--name=voxshot")


def test_a_killed_task_is_run_again_and_the_last_run_renders_nothing(cluster, tmp_path):
    models, out = library(tmp_path / "models", numbered(240)), tmp_path / "out"
    command = ("batch", models, "--width", 1500, "--height", 1500)

    def submit(*options):
        return slurm("sbatch", "--parsable", "--cpus-per-task=1", f"--chdir={tmp_path}", *options,
                     PROJECT / "deploy/shards/slurm.sbatch", 3, *command, "-o", out)

    array, ledger = submit("--array=0-2"), out / ".voxshot/batch.1"
    wait_for(lambda: ledger.exists() and ledger.read_text().count("\n") >= 2)
    slurm("scancel", "--signal=KILL", "--full", f"{array}_1")
    wait_for(lambda: not slurm("squeue", "--noheader"), seconds=300)
    assert sorted(path.name for path in out.glob("results*")) == ["results.0.jsonl",
                                                                  "results.2.jsonl"]

    again = submit("--array=1")
    submit("--wait", f"--dependency=afterany:{again}")
    assert set(statuses(out, "results.1.jsonl").values()) == {"unchanged", "ok"}
    assert statuses(out) == dict.fromkeys(numbered(240), "unchanged")
    cli(*command, "-o", tmp_path / "whole")
    assert contents(out) == contents(tmp_path / "whole")
    assert contents(out, "*.html") == contents(tmp_path / "whole", "*.html")
