import io
import os
from pathlib import Path

import docx
import pytest
from PIL import Image, ImageOps
from support.pictures import encoded, scene, screenshot

from corrobora.errors import InputError
from corrobora.eval.pictures import measure_pictures
from corrobora.tools.images.archive import PictureArchive
from corrobora.tools.images.examine import examine


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("archive").mkdir()
    for seed in range(5):
        Path(f"archive/{seed}.JPG").write_bytes(encoded(scene(seed)))


def opened():
    return PictureArchive([Path("archive")], Path("indexes"))


def uses(data):
    archive = opened()
    archive.refresh()
    return [(use.document.path, use.picture.caption) for use in archive.uses_of(examine(data).thumbnail)]


@pytest.mark.parametrize(
    "copy",
    [
        encoded(scene(2), scale=0.3, quality=40),
        encoded(scene(2), "PNG", scale=2),
        encoded(scene(2).convert("L"), "WEBP"),
        encoded(ImageOps.mirror(scene(2))),
    ],
    ids=["small", "large", "grey", "mirrored"],
)
def test_copies_are_found(copy):
    assert uses(copy) == [("archive/2.JPG", "")]


def test_other_pictures_are_not():
    Path("archive/post.png").write_bytes(encoded(screenshot("Bins are emptied on Friday this week"), "PNG"))
    Path("archive/blank.png").write_bytes(encoded(Image.new("RGB", (200, 200), "white"), "PNG"))
    assert uses(encoded(scene(9))) == []
    assert uses(encoded(screenshot("Roads are gritted from Sunday evening"))) == []
    assert uses(encoded(Image.new("RGB", (300, 200), "white"))) == []
    assert len(uses(encoded(screenshot("Bins are emptied on Friday this week"), scale=0.5))) == 1


def test_each_document_that_shows_it_gives_its_caption():
    Path("archive/a.md").write_text("A flood.\n\n![](1.JPG)\n*In Markdown*\n")
    Path("archive/b.html").write_text(
        '<h1>Flood</h1><figure><img src="1.JPG"><figcaption>On a page</figcaption></figure><p>It rained.</p>'
    )
    file = docx.Document()
    file.add_picture(io.BytesIO(encoded(scene(1), "PNG")))
    file.add_paragraph("In Word", "Caption")
    file.save("archive/c.docx")
    assert sorted(uses(encoded(scene(1), scale=0.5))) == [
        ("archive/a.md", "In Markdown"),
        ("archive/b.html", "On a page"),
        ("archive/c.docx", "In Word"),
    ]


def test_only_changed_files_are_read_again():
    Path("archive/broken.png").write_bytes(b"not a picture")
    assert [opened().refresh(), opened().refresh()] == [6, 0]
    Path("archive/0.JPG").unlink()
    before = Path("archive/1.JPG").stat()
    Path("archive/1.JPG").write_bytes(encoded(scene(7)))
    os.utime("archive/1.JPG", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert opened().refresh() == 1
    assert [uses(encoded(scene(seed))) for seed in (0, 1, 7)] == [[], [], [("archive/1.JPG", "")]]


def test_a_damaged_index_is_made_again():
    opened().refresh()
    next(Path("indexes").glob("*/pictures-*.sqlite")).write_bytes(b"damaged" * 999)
    assert uses(encoded(scene(3))) == [("archive/3.JPG", "")]


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_bad_pictures_are_refused():
    with pytest.raises(InputError, match="damaged"):
        examine(encoded(scene(1))[:3000])
    with pytest.raises(InputError, match="80 million pixels"):
        examine(encoded(Image.new("1", (10_000, 10_000)), "PNG"))


def test_the_benchmark_reports_files_that_match():
    Path("archive").rename("images")
    for name, seed in zip("abcd", (1, 2, 3, 3), strict=True):
        Path(f"images/{name}.jpg").write_bytes(encoded(scene(seed + 10)))
    figures = measure_pictures(Path(), 1)
    assert figures["copies found"]["value"] == 1
    assert figures["matching pairs"] == [("c.jpg", "d.jpg")]
