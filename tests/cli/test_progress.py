from corrobora.cli.progress import show_progress
from corrobora.progress import Progress


def test_a_log_gets_a_download_s_size_without_a_line_for_each_update(capsys):
    with show_progress(quiet=False) as progress:
        for done in range(1000):
            progress(Progress("Downloading judge", done, 870_000_000, in_bytes=True))
    lines = capsys.readouterr().err.splitlines()
    assert lines[0] == "Downloading judge: 0 bytes of 870.0 MB"
    assert len(lines) < 10
