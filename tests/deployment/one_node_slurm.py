"""Runs a command with a one-node Slurm, then lists its jobs. Start it under `unshare --net --mount`.

Usage: one_node_slurm.py READ_ONLY_FOLDER COMMAND...
"""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

CONFIG = """
ClusterName=local
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket={folder}/socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
MessageTimeout=60
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=1000
ReturnToService=2
MinJobAge=3600
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000 State=UNKNOWN
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
"""


def run(*command):
    subprocess.run(command, check=True)


def start(stack, *command, is_ready):
    daemon = stack.enter_context(subprocess.Popen(command, stdout=daemons_log, stderr=daemons_log))
    stack.callback(daemon.terminate)
    deadline = time.monotonic() + 120
    while not is_ready():
        if daemon.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"{command[0]} did not start:\n{Path(daemons_log.name).read_text()}")
        time.sleep(0.2)


read_only, *command = sys.argv[1:]
with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    daemons_log = stack.enter_context((folder / "daemons.log").open("a"))
    (folder / "slurm.conf").write_text(CONFIG.format(host=socket.gethostname().split(".")[0], folder=folder))
    run("ip", "link", "set", "lo", "up")
    run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")  # with one address, slurmctld dies
    run("mount", "--bind", folder, "/etc/slurm")  # Snakemake's plugin drops SLURM_CONF
    stack.callback(run, "umount", "--lazy", "/etc/slurm")
    run("mount", "--bind", "--read-only", read_only, read_only)

    run("mungekey", "--create", "--keyfile", folder / "key")
    files = [f"--{name}-file={folder / name}" for name in ("key", "pid", "seed")]
    munged = ["munged", "--foreground", "--force", f"--socket={folder / 'socket'}", *files]
    start(stack, *munged, is_ready=(folder / "socket").exists)
    start(stack, "slurmctld", "-D", "-c", is_ready=(folder / "slurmctld.pid").exists)
    start(stack, "slurmd", "-D", is_ready=lambda: subprocess.getoutput("sinfo -ho %t") == "idle")

    status = subprocess.run(command, timeout=900).returncode
    run("squeue", "--noheader", "--states=all", "--sort=i", "--format=slurm job: %c cpu, %m, %l")
sys.exit(status)
