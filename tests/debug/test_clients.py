"""Other ways in: the printed command, gdb/MI, lldb, a host program, and clients that misbehave."""

import json
import random
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.conftest import BUILD
from tests.debug.conftest import grid
from tests.support.launch import ROOT


@contextmanager
def listening(tensim, *arguments):
    """Gives the server and the command that it printed."""
    with tensim.start(*arguments) as server:
        try:
            yield server, server.stdout.readline()
        finally:
            server.kill()


def port_in(command):
    return int(re.search(r"127\.0\.0\.1:(\d+)", command)[1])


def attach(command, *commands):
    words = [*shlex.split(command), "-nx", "-batch", *(word for text in commands for word in ("-ex", text))]
    return subprocess.run(words, capture_output=True, text=True, timeout=300, check=True).stdout


def packet(body):
    return b"$%s#%02x" % (body, sum(body) % 256)


def ask(client, body):
    client.sendall(packet(body))
    received = b""
    while not (replies := [r for r in re.findall(rb"\$([^#]*)#..", received) if not re.fullmatch(rb"O[0-9a-f]+", r)]):
        more = client.recv(65536)
        assert more, f"the server left after {body}"
        received += more
    return replies[0]


def test_bad_packets_and_a_dropped_connection(tensim, example, needs_gdb):
    rng = random.Random(8)
    starts = [
        b"m",
        b"p",
        b"Hg",
        b"Hc",
        b"T",
        b"Z0,",
        b"Z2,",
        b"z2,",
        b"qRcmd,",
        b"qXfer:threads:read::",
        b"vCont;x",
        b"",
    ]
    pieces = [
        b"0",
        b"1",
        b"ffffffff",
        b"100000000",
        b"-1",
        b",",
        b",",
        b":",
        b";",
        b"=",
        b"17fffe",
        b"ffb00000",
        b"\xff",
    ]
    words = ["tile", "dest", "page", "focus", "break-on", "cb", "out", "0", "16", "99", "rows=", "rows=3:1", "all", ","]
    with listening(tensim, "debug", example, "--listen", "0") as (server, command):
        with socket.create_connection(("127.0.0.1", port_in(command)), timeout=60) as client:
            client.sendall(b"\x00junk$g#zz$cut short$" + b"x" * 70000 + b"#00")
            assert len(ask(client, b"g")) == 33 * 8
            for _ in range(1500):
                ask(client, rng.choice(starts) + b"".join(rng.choices(pieces, k=rng.randrange(5))))
                ask(client, b"qRcmd," + " ".join(rng.choices(words, k=rng.randrange(5))).encode().hex().encode())
            for body in (b"P20=03000000", b"M0,5:00", b"Mffffffff,1:00", b"m180000,4"):
                assert ask(client, body) == b"E01"
            client.sendall(b"$m0,")
        text = attach(command, "monitor focus all", "break-on nothing", "tbreak writer.cpp:14", "continue", "continue")
        assert "hit Temporary breakpoint" in text
        assert "exited normally" in text
        assert server.wait(60) == 0


def test_ctrl_c_and_kill_in_an_endless_loop(tensim, sketch):
    case = sketch().add("reader", "for (volatile uint32_t turn = 0;; turn = turn + 1) {}").save()
    with (
        listening(tensim, "debug", case, "--listen", "0") as (server, command),
        socket.create_connection(("127.0.0.1", port_in(command)), timeout=60) as client,
    ):
        client.sendall(packet(b"c"))
        assert client.recv(1) == b"+"
        client.sendall(b"\x03")
        assert client.recv(99).startswith(b"$T02")
        client.sendall(packet(b"k"))
        assert "error[interrupted]" in server.stdout.read()


def test_the_editor_configuration_through_mi(tensim, tmp_path, needs_gdb):
    assert tensim.finish("new", "my demo")[1] == 0
    text = (tmp_path / "my demo/.vscode/launch.json").read_text().replace("${workspaceFolder}", f"{tmp_path}/my demo")
    (config,) = json.loads(text)["configurations"]
    arguments = shlex.split(config["debugServerArgs"].replace("3333", "0"))[1:]
    with (
        listening(tensim, *arguments) as (server, command),
        subprocess.Popen(
            [config["miDebuggerPath"], "-nx", "--interpreter=mi"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as mi,
    ):

        def send(line, until=r"\^"):
            print(line, file=mi.stdin, flush=True)
            while not re.match(rf"{until}|\^error|$", reply := mi.stdout.readline()):
                pass
            assert re.match(until, reply), line
            assert "^error" not in reply, line
            return reply

        assert re.search(config["serverStarted"], command)
        for step in config["customLaunchSetupCommands"]:
            send(step["text"].replace("3333", str(port_in(command))))
        assert 'name="(0,0) math"' in send("-thread-info")
        send("-break-insert -t compute.cpp:19")
        assert 'reason="breakpoint-hit"' in send("-exec-continue", r"\*stopped")
        assert 'name="left",value="2"' in send("-stack-list-variables --all-values")
        assert 'line="20"' in send("-exec-next", r"\*stopped")
        assert 'func="kernel_main"' in send("-stack-list-frames")
        assert "exited-normally" in send("-exec-continue", r"\*stopped")
        assert server.wait(60) == 0


def test_lldb_on_one_core(tensim, example):
    if not any(map(shutil.which, ("lldb-22", "lldb-21", "lldb-20", "lldb-19", "lldb"))):
        pytest.skip("lldb is not installed")
    commands = ["b compute.cpp:27", "monitor focus 1,0 math", "continue", "frame variable tiles", "next", "bt"]
    commands += ["monitor dest 0 rows=0 bits", "breakpoint delete 1", "continue"]
    words = [word for command in commands for word in ("-o", command)]
    text, code = tensim.finish("debug", example, "--lldb", "--core", "1,0", "--", "-x", "-b", *words)
    assert "stop reason = breakpoint 1.1" in text
    assert "tiles = 3" in text
    assert re.search(r"frame #0: .*kernel_main.* at compute.cpp:28", text), text
    assert any(len(row) == 32 for row in grid(text)), text
    assert (code, "exited with status = 0" in text) == (0, True), text


def test_a_python_launch_waits_for_gdb(tensim, tmp_path, needs_gdb, needs_python_library):
    assert tensim.finish("new", "demo")[1] == 0
    tensim.program = sys.executable
    tensim.folder = tmp_path / "demo"
    tensim.env |= {"PYTHONPATH": str(BUILD / "python"), "TENSIM_DEBUG": "--listen 0 --core 1,0 --kernel compute.cpp"}
    with listening(tensim, "-m", "pytest", "-qs", "-p", "tensim.pytest_plugin") as (host, command):
        assert '"(1,0) reader"' in attach(command, "info threads", "continue")
        assert host.wait(60) == 0


def test_a_cpp_launch_waits_for_gdb(tensim, needs_gdb):
    tensim.program = BUILD / "example_add_multiply"
    tensim.env["TENSIM_DEBUG"] = "--listen=0"
    with listening(tensim) as (host, command):
        assert "exited normally" in attach(command, "continue")
        assert host.wait(60) == 0


def test_the_manual_finds_its_bug(gdb, example):
    def steady(text):
        """Addresses of code, thread numbers and cycles move with the compiler and the timing model."""
        return re.sub(r"0x1\w{7}( in |\t)?|cycle \d+|\[Switching.*|Thread \d+", "", text).split()

    page = (ROOT / "docs/debugging.md").read_text()
    good, bad = re.search(r"```diff\n-(.*)\n\+(.*)\n", page).groups()
    reader = example.with_name("reader.cpp")
    reader.write_text(reader.read_text().replace(good, bad))
    start, *steps = re.search(r"```console\n(\$ tensim debug.*?)```", page, re.DOTALL)[1].split("(gdb) ")
    commands, answers = zip(*(step.split("\n", 1) for step in steps), strict=True)
    run = gdb(example, commands, *start.splitlines()[0].split()[4:])
    assert list(map(steady, run.answers)) == list(map(steady, answers)), run
    assert run.code == 1
