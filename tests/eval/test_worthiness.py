import numpy as np
import pytest

from corrobora.agents.worthiness import Head
from corrobora.errors import InputError, StoreError
from corrobora.eval.worthiness import fit_worthiness, measure_worthiness
from corrobora.models import Models
from corrobora.settings.models import ModelSettings


@pytest.fixture
def labelled(tmp_path):
    rows = [
        f"Taxes rose by {n} percent last year.\tYes\nThank you all, friend {n}.\tNo" for n in range(2, 14)
    ]
    path = tmp_path / "rows.tsv"
    path.write_text("\n".join(["Text\tclass_label", *rows]))
    return path


def test_fitted_weights_load_and_separate_new_sentences(labelled, tmp_path):
    fit_worthiness(labelled, tmp_path / "head.npz")
    head = Head.load(tmp_path / "head.npz")
    texts = ["Wages rose by 30 percent.", "Thank you, everybody."]
    worthy, idle = map(head.score, texts, Models(ModelSettings()).embedder_named(head.embedder).run(texts))
    assert worthy > idle


def test_the_shipped_head_is_measured_on_a_publishers_file(labelled):
    figures = measure_worthiness(labelled)
    assert (figures["n"], figures["f1"], figures["average_precision"]) == (24, 1, pytest.approx(1))


def test_a_file_without_labels_is_named(tmp_path):
    (path := tmp_path / "rows.tsv").write_text("Text\nHello.")
    with pytest.raises(InputError, match=r"rows\.tsv has no column 'class_label'"):
        measure_worthiness(path)


def test_weights_of_another_format_are_refused(tmp_path):
    np.savez(tmp_path / "head.npz", version=2)
    with pytest.raises(StoreError, match="format version 2"):
        Head.load(tmp_path / "head.npz")
