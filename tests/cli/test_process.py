"""What only a real process shows: signals, pipes, terminals and imports."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

COMMAND = [sys.executable, "-m", "corrobora"]
CHECK = [*COMMAND, "check", "--sources", "archive", "--quiet"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "corrobora", "check", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "--sources" in result.stdout
    assert imported & {"typer", "torch", "langgraph", "numpy", "corrobora.settings"} == {"typer"}


def test_version(run):
    assert run("--version").stdout == f"corrobora {version('corrobora')}\n"


@posix_only
def test_results_stream_and_ctrl_c_stops_cleanly():
    # A shell leaves SIGINT ignored in its background jobs, and a child would inherit that.
    def listen():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    command = [*CHECK, "opinion.md", "-", "--format", "json"]
    with subprocess.Popen(command, **PIPES, preexec_fn=listen) as process:
        assert json.loads(process.stdout.readline())["claims"] == []
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"corrobora: Interrupted.\n")


@posix_only
def test_a_closed_pipe_ends_the_run_in_silence():
    with subprocess.Popen([*CHECK, "opinion.md"], **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_terminal_without_unicode_gets_escapes(desk):
    (desk / "snow.md").write_text("What a lovely ☃ morning!", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = subprocess.run([*CHECK, "snow.md", "☃.md"], capture_output=True, env=environment)
    assert result.returncode == 2
    assert rb"lovely \u2603 morning" in result.stdout
    assert result.stderr == b"corrobora: \\u2603.md: no such file\n"


def test_a_file_on_standard_input_is_never_overwritten(desk):
    with (desk / "opinion.md").open() as draft:
        result = subprocess.run([*CHECK, "-", "-o", "opinion.md"], stdin=draft, capture_output=True)
    assert (result.returncode, (desk / "opinion.md").read_text()) == (2, "What a lovely morning!\n")


@posix_only
def test_a_terminal_is_asked_where_to_look():
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"archive\n")
    command = [*COMMAND, "check", "opinion.md", "--quiet"]
    result = subprocess.run(command, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE)
    shown = os.read(keyboard, 10_000)
    os.close(keyboard)
    os.close(terminal)
    assert b"Where should" in shown
    assert result.returncode == 0
    assert b"Nothing to check" in result.stdout
