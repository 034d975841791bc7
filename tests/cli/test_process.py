"""What only a real process shows: signals, pipes, consoles, workers and imports."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "mlverify"]
SLOW = {
    "automata": "/.* H .{18}/ is melody-local",
    "z3": "weighted(70) {H: 1, L: 1} & /.{70,}/ == weighted(35) {H: 1} & weighted(36) {L: 1}"
    " & /.{70,}/ up to 2000",
}
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def run(*arguments, **more):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, timeout=120, **more)


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("engine", SLOW)
def test_ctrl_c_keeps_the_verdicts_reached(tmp_path, engine, jobs):
    spec = tmp_path / "a.mlv"
    spec.write_text("claim H in utp\n" + f"claim {SLOW[engine]}\n" * 3)
    arguments = [*COMMAND, "check", spec, "--jobs", jobs]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, start_new_session=True, **pipes) as process:
        while "H in utp" not in process.stdout.readline():
            assert process.poll() is None
        time.sleep(1)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, err) == (3, "")
    assert "interrupted" in out
    assert "1 holds" in out


def test_a_second_ctrl_c_does_not_lose_the_report(cli, monkeypatch):
    from mlverify.cli.screen import Screen

    def finish(screen, found, real=Screen.finish):
        signal.raise_signal(signal.SIGINT)
        real(screen, found)

    monkeypatch.setattr("mlverify.cli.commands.call", lambda *_: signal.raise_signal(signal.SIGINT))
    monkeypatch.setattr(Screen, "finish", finish)
    assert "interrupted" in cli("check").out
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_jobs_change_nothing(tmp_path):
    (tmp_path / "a.mlv").write_text("claim utp == bemba\nclaim no2h is not ml\nclaim H in utp\n")
    for arguments in (
        ["check", "a.mlv"],
        ["classify", "utp", "a.mlv:x"],
        ["classify", "utp", "no2h"],
    ):
        one, two = (run(*arguments, "--json", "--jobs", n, cwd=tmp_path) for n in "12")
        assert (one.returncode, one.stdout, one.stderr) == (two.returncode, two.stdout, two.stderr)


def test_the_output_does_not_depend_on_hash_order():
    arguments = ["grammar", "bemba", "--json"], ["classify", "no2h", "--json"]
    for each in arguments:
        outputs = {run(*each, env=os.environ | {"PYTHONHASHSEED": seed}).stdout for seed in "12"}
        assert len(outputs) == 1
        assert json.loads(outputs.pop())["results"]


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(options):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*COMMAND, "equiv", "bemba", "utp", *options], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_not_success():
    with open("/dev/full", "w") as full:
        arguments = [*COMMAND, "export", "utp", "--to", "att"]
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_is_not_utf_8(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = run("judge", "forbid {˥.˥}", "˥˥", "--alphabet", "˥ ˩", env=environment)
    assert (done.returncode, done.stderr) == (1, b"")
    assert run("learn", "--help", env=environment).returncode == 0


def test_importing_loads_no_heavy_library():
    heavy = {"z3", "rich", "numpy", "rustworkx"}
    script = f"import sys; from mlverify import *; print(*{heavy} & sys.modules.keys())"
    assert (
        subprocess.run(
            [sys.executable, "-c", script], capture_output=True, check=True
        ).stdout.strip()
        == b""
    )


@posix
@pytest.mark.parametrize("module", ["mlverify.cli.process", "mlverify.model.errors", "z3", "rich"])
def test_ctrl_c_during_start_up_is_quiet(module):
    script = f"""
import signal, sys
def hook(event, arguments):
    if event == "import" and arguments[0] == {module!r} and not sent:
        sent.append(True)
        signal.raise_signal(signal.SIGINT)
sent = []
sys.addaudithook(hook)
sys.argv[1:] = ["equiv", "bemba", "utp"]
from mlverify.__main__ import run
run()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (3, b"")


@pytest.mark.parametrize("classes", [[], ["--class", "sl", "--class", "sp"]])
def test_ctrl_c_exits_3_from_classify(cli, monkeypatch, classes):
    from mlverify.cli.screen import Screen

    def progress(screen, verdict, total, real=Screen.progress):
        real(screen, verdict, total)
        assert verdict.holds is False
        raise KeyboardInterrupt

    monkeypatch.setattr(Screen, "progress", progress)
    assert cli("classify", "utp", *classes).status == 3


@pytest.mark.parametrize("command", [["tones"], ["learn", "--class", "sl"], ["judge", "utp"]])
def test_the_time_out_holds_while_a_list_is_read(cli, tmp_path, command):
    (tmp_path / "long.txt").write_text(
        "".join(f"bá{'tà' * (n % 9)} (x{n})\n" for n in range(20_000)), "utf-8"
    )
    done = cli(*command, "long.txt", "--timeout", "0.001", "--json")
    assert (done.status, done.first["reason"]) == (3, "timed out after 0.001 s")
