import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.files import pdf_bytes

from corrobora.errors import InputError
from corrobora.tools.readers import read_bytes
from corrobora.tools.readers.confined import confined

FACT = "The Orla dam opened in 2014."


def test_a_small_pdf_that_unpacks_to_a_huge_one_is_refused_and_the_next_is_read():
    packer, blank = zlib.compressobj(1), b" " * 2**20
    packed = b"".join(packer.compress(blank) for _ in range(700)) + packer.flush()
    twice = zlib.compress(packed).decode("latin-1")
    bomb = pdf_bytes([twice], filters="/Filter[/FlateDecode/FlateDecode]")
    assert len(bomb) < 100_000
    with pytest.raises(InputError, match="too large once unpacked"):
        read_bytes(bomb, name="a.pdf")
    assert read_bytes(pdf_bytes(FACT), name="b.pdf").text == FACT


def test_a_parser_that_crashes_costs_one_file():
    with pytest.raises(InputError, match="crashed"):
        confined(os._exit, 1)
    assert read_bytes(pdf_bytes(FACT), name="b.pdf").text == FACT


def test_each_thread_gets_its_own_file():
    texts = [f"The dam has {number} gates." for number in range(20)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda text: read_bytes(pdf_bytes(text), name="a.pdf").text, texts)) == texts


def test_the_second_process_ends_when_the_first_is_killed():
    script = (
        "import psutil, sys; from corrobora.tools.readers.confined import confined; confined(len, b'');"
        "print(psutil.Process().children()[0].pid, flush=True); sys.stdin.read()"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=-1, stdout=-1) as first:
        second = psutil.Process(int(first.stdout.readline()))
        first.kill()
    _, left = psutil.wait_procs([second], timeout=10)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
