import json
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from corrobora.errors import InputError, StoreError
from corrobora.tools.index import Archive

FILES = {
    "archive/dam.md": "The Orla dam opened in 2014.",
    "archive/sub/ferry.TXT": "The Skarn ferry opened in 1999.",
    "other/bridge.md": "The Holm bridge opened in 1970.",
}
DAM, FERRY, BRIDGE = FILES.values()
REFRESH = """
import os, signal, sys
from pathlib import Path
from corrobora.tools.index import Archive

def progress(update):
    if "kill" in sys.argv and update.done == 1:
        os.kill(os.getpid(), signal.SIGKILL)

archive = Archive([Path("archive")], Path("indexes"))
print(archive.refresh(progress).added, len(archive.search("opened", 999)))
"""


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        write(name, text)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def archive_of(*paths):
    return Archive([Path(path) for path in paths], Path("indexes"))


def found(archive):
    return sorted(hit.source.segments[hit.position].plain for hit in archive.search("opened", 99))


def counts(refresh):
    return refresh.documents, refresh.added, refresh.removed


def test_a_refresh_touches_only_what_changed():
    archive = archive_of("archive")
    assert counts(archive.refresh()) == (2, 2, 0)
    assert counts(archive.refresh()) == counts(archive_of("archive").refresh()) == (2, 0, 0)
    write("archive/new.md", BRIDGE)
    Path("archive/sub/ferry.TXT").unlink()
    assert counts(archive.refresh()) == (2, 1, 1)
    assert found(archive) == [BRIDGE, DAM]


def test_an_edit_that_keeps_size_and_time_is_noticed():
    archive = archive_of("archive")
    key = archive.search("dam", 1)[0].source.key
    before = Path("archive/dam.md").stat()
    write("archive/dam.md", DAM.replace("2014", "2015"))
    os.utime("archive/dam.md", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert counts(archive.refresh()) == (2, 1, 1)
    assert archive.search("2014", 1) == []
    assert archive.search("2015", 1)[0].source.key == key


def test_work_is_reused_but_results_keep_to_the_given_paths():
    archive_of("archive").refresh()
    assert counts(archive_of("other", Path("archive").absolute()).refresh()) == (3, 1, 0)
    assert found(archive_of("other")) == [BRIDGE]
    assert found(archive_of("archive/sub")) == [FERRY]


def test_scores_compare_across_paths():
    write("archive/many.md", "The Lind mill opened in spring.\n\n" * 30)
    write("other/many.md", "Wind was calm in Holm today.\n\n" * 30)
    write("other/bridge.md", "The Lind mill closed in spring.")
    assert archive_of("archive", "other").search("Lind Skarn", 1)[0].source.document.text == FERRY


def test_overlapping_paths_and_links_give_each_document_once():
    Path("archive/alias.md").symlink_to("dam.md")
    Path("other/shared").symlink_to("../archive/sub")
    archive = archive_of("archive/sub", "archive", "other", "archive/dam.md", "other/../archive")
    assert archive.refresh().documents == 3
    assert found(archive) == [BRIDGE, DAM, FERRY]


def test_paths_are_reported_as_given():
    archive_of(Path("archive").absolute()).refresh()
    assert archive_of("archive").search("dam", 1)[0].source.document.path == "archive/dam.md"


def test_clutter_and_loops_are_passed_over_in_silence():
    for name in (".draft.md", ".git/note.md", "~$report.docx", "Thumbs.db"):
        write(f"archive/{name}", BRIDGE)
    Path("archive/sub/up").symlink_to("..")
    Path("archive/above").symlink_to("..")
    Path("archive/self.md").symlink_to("self.md")
    archive = archive_of("archive")
    assert archive.refresh().notes == []
    assert found(archive) == [DAM, FERRY]


def test_indexes_inside_the_sources_are_not_sources():
    archive = archive_of(".")
    archive.refresh()
    assert archive.refresh().notes == []
    assert archive.search("dam", 1)[0].source.document.path == "archive/dam.md"


def test_what_cannot_be_read_is_named_on_every_run():
    write("archive/broken.pdf", "%PDF-1.7 cut off")
    write("archive/rows.jsonl", json.dumps({"text": BRIDGE}) + "\n{oops")
    Path("archive/gone.md").symlink_to("nowhere.md")
    for number in range(5):
        write(f"archive/clip{number}.mp4", "")
    for _ in range(2):
        refresh = archive_of("archive").refresh()
        assert refresh.documents == 3
        for name, message in zip(("gone.md", "broken.pdf", "rows.jsonl"), refresh.unreadable, strict=True):
            assert name in message
        assert refresh.notes[-1].startswith("5 files of unsupported types")
        assert refresh.notes[-1].endswith("clip2.mp4 and 2 more.")


def test_a_missing_path_is_refused_at_once():
    with pytest.raises(InputError, match="archiv does not exist"):
        archive_of("archiv")


def test_sources_without_a_readable_document_are_refused():
    write("clips/talk.mp4", "")
    with pytest.raises(InputError, match=r"No readable document in clips.*talk\.mp4"):
        archive_of("clips").refresh()


def test_a_folder_that_cannot_hold_an_index_is_named():
    write("indexes", "")
    with pytest.raises(StoreError, match="indexes"):
        archive_of("archive").refresh()


def test_indexes_are_private():
    archive_of("archive").refresh()
    assert {stat.S_IMODE(path.stat().st_mode) for path in (Path("indexes"), *Path("indexes").iterdir())} == {
        0o700
    }


def garble(path):
    content = path.read_bytes()
    # A thread of tantivy's may still have the file mapped, and cutting that short kills the process.
    path.unlink()
    path.write_bytes(content[::-1])


@pytest.mark.parametrize(
    "pattern", ["manifest.json", "meta.json", ".managed.json", "*.store", "*.idx", "*.term"]
)
@pytest.mark.parametrize("damage", [Path.unlink, garble])
def test_a_damaged_index_is_rebuilt(pattern, damage):
    archive_of("archive").refresh()
    damage(next(Path("indexes").rglob(pattern)))
    assert found(archive_of("archive")) == [DAM, FERRY]


def test_an_index_of_another_version_is_rebuilt():
    archive_of("archive").refresh()
    manifest = next(Path("indexes").rglob("manifest.json"))
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    assert archive_of("archive").refresh().added == 2


def test_an_archive_outlives_changes_by_another():
    first = archive_of("archive")
    first.refresh()
    write("archive/dam.md", BRIDGE)
    Path("archive/sub/ferry.TXT").unlink()
    archive_of("archive").refresh()
    assert found(first) == [DAM, FERRY]
    assert counts(first.refresh()) == (1, 0, 0)
    assert found(first) == [BRIDGE]


def test_two_processes_share_the_work():
    for number in range(200):
        write(f"archive/{number}.md", f"Gate {number} opened.")
    runs = [
        subprocess.Popen([sys.executable, "-c", REFRESH], stdout=subprocess.PIPE, text=True) for _ in range(2)
    ]
    assert sorted(run.communicate()[0] for run in runs) == ["0 202\n", "202 202\n"]


def test_a_killed_refresh_leaves_nothing_wrong():
    archive_of("archive").refresh()
    write("archive/dam.md", BRIDGE)
    write("archive/new.md", DAM)
    assert subprocess.run([sys.executable, "-c", REFRESH, "kill"]).returncode == -signal.SIGKILL
    archive = archive_of("archive")
    assert counts(archive.refresh()) == (3, 2, 1)
    assert found(archive) == [BRIDGE, DAM, FERRY]


def test_an_interrupted_refresh_can_be_repeated():
    def interrupt(update):
        if update.done == 1:
            raise KeyboardInterrupt

    archive = archive_of("archive")
    with pytest.raises(KeyboardInterrupt):
        archive.refresh(interrupt)
    assert found(archive) == [DAM, FERRY]
