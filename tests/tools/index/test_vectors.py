import subprocess
import sys

import numpy as np
import pytest

from corrobora.models import Models
from corrobora.settings.models import ModelSettings
from corrobora.tools.index import Archive

BOAT = "The boat carries nine hundred passengers."
ON_MACOS = """
import sys
from pathlib import Path
import numpy as np
from corrobora.tools.index import Archive

archive = Archive([Path("archive")], Path("indexes"))
archive.refresh()
sys.platform = "darwin"
query = np.load("query.npy")
hits = archive.nearest(query, 2)
hits += archive.nearest(query, 9, exclude={hits[0].source.key})
print([(hit.source.key, hit.position, hit.score) for hit in hits], "faiss" in sys.modules)
"""


@pytest.fixture(scope="module")
def embed():
    return Models(ModelSettings()).embedder.run


@pytest.fixture
def reopen(tmp_path):
    (tmp_path / "archive").mkdir()
    (tmp_path / "archive/a.md").write_text(f"Taxes rose sharply. {BOAT}")
    (tmp_path / "archive/b.md").write_text("Barley grows in the valley. The choir sang twice.")
    return lambda: Archive([tmp_path / "archive"], tmp_path / "indexes")


def wording(hits):
    return [hit.source.segments[hit.position].plain for hit in hits]


def test_vectors_find_a_paraphrase_that_words_miss(reopen, embed):
    archive = reopen()
    [query] = embed(["How many people fit on the ferry?"])
    assert (archive.vector_model, archive.nearest(query, 1)) == (None, [])
    assert archive.add_vectors("small", embed) == 4
    archive = reopen()
    assert archive.vector_model == "small"
    assert archive.search("How many people fit on the ferry?", 9) == []
    hits = archive.nearest(query, 9)
    assert (len(hits), wording(hits)[0]) == (4, BOAT)
    assert 0.2 < hits[0].score < 1
    assert wording(archive.nearest(query, 1, exclude={hits[0].source.key})) != [BOAT]


def test_only_what_is_missing_is_embedded(reopen, embed, tmp_path):
    archive = reopen()
    archive.add_vectors("small", embed)
    [query] = embed([BOAT])
    assert wording(archive.nearest(query, 1)) == [BOAT]
    assert archive.add_vectors("small", embed) == 0
    (tmp_path / "archive/a.md").write_text("The ship was sold.")
    archive.refresh()
    assert len(archive.nearest(query, 9)) == 2
    assert archive.add_vectors("small", embed) == 1
    assert wording(archive.nearest(query, 1)) == ["The ship was sold."]
    assert archive.add_vectors("another", embed) == 3


def test_an_interrupted_run_resumes_inside_a_long_document(reopen, embed, tmp_path):
    def interrupt(update):
        if update.done:
            raise KeyboardInterrupt

    (tmp_path / "archive/a.md").write_text("Calm.\n\n" * 297 + BOAT)
    with pytest.raises(KeyboardInterrupt):
        reopen().add_vectors("small", embed, interrupt)
    archive = reopen()
    assert 0 < archive.add_vectors("small", embed) < 100
    hits = archive.nearest(embed([BOAT])[0], 999)
    assert (len(hits), wording(hits)[0]) == (300, BOAT)


def test_damaged_vectors_are_made_again(reopen, embed, tmp_path):
    reopen().add_vectors("small", embed)
    next(tmp_path.rglob("*.sqlite")).write_text("damaged " * 999)
    archive = reopen()
    assert archive.add_vectors(archive.vector_model, embed) == 4


def test_macos_gets_the_same_results_without_faiss(reopen, embed, tmp_path):
    archive = reopen()
    archive.add_vectors("small", embed)
    [query] = embed([BOAT])
    np.save(tmp_path / "query.npy", query)
    hits = archive.nearest(query, 2)
    hits += archive.nearest(query, 9, exclude={hits[0].source.key})
    output = subprocess.check_output([sys.executable, "-c", ON_MACOS], cwd=tmp_path, text=True)
    assert output == f"{[(hit.source.key, hit.position, hit.score) for hit in hits]} False\n"
