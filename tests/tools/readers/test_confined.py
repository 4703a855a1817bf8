import os
import subprocess
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.files import pdf_bytes

from corrobora.errors import InputError
from corrobora.tools.index import Archive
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
    with pytest.raises(InputError, match="ended early"):
        confined(os._exit, 1)
    assert read_bytes(pdf_bytes(FACT), name="b.pdf").text == FACT


def test_each_thread_gets_its_own_file():
    texts = [f"The dam has {number} gates." for number in range(20)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda text: read_bytes(pdf_bytes(text), name="a.pdf").text, texts)) == texts


@pytest.mark.parametrize("then", ["time.sleep(60)", "confined(time.sleep, 60)"])
def test_the_second_process_ends_when_the_first_is_killed(then):
    script = (
        "import psutil, time; from corrobora.tools.readers.confined import confined; confined(len, b'');"
        f"print(psutil.Process().children()[0].pid, flush=True); {then}"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as first:
        second = psutil.Process(int(first.stdout.readline()))
        time.sleep(0.2)
        first.kill()
    _, left = psutil.wait_procs([second], timeout=3)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)


def test_a_pdf_that_was_not_to_blame_is_indexed_at_the_next_look(tmp_path, monkeypatch):
    (tmp_path / "dam.pdf").write_bytes(pdf_bytes(FACT))
    archive = Archive([tmp_path / "dam.pdf"], tmp_path / "index")
    with monkeypatch.context() as patch, pytest.raises(InputError, match="ended early"):
        patch.setattr("corrobora.tools.readers.pdf.pdf_lines", _ends_the_process)
        archive.refresh()
    assert archive.refresh().documents == 1


class _Ending:
    def __reduce__(self):
        return os._exit, (1,)


_ends_the_process = _Ending()


def test_what_python_prints_as_it_starts_does_no_harm(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', end='')")
    script = "from corrobora.tools.readers.confined import confined; print(confined(len, b'abc'))"
    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=variables).strip() == b"Welcome3"
