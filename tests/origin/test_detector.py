import json
import textwrap

import pytest
from support.origin import HUMAN, MACHINE

from corrobora.errors import InputError, UsageError
from corrobora.origin import OriginDetector, detect_origin
from corrobora.origin.labelling import Measures, label_of
from corrobora.origin.layer import SHIPPED, Layer


def test_people_and_machines_are_told_apart(detector):
    human, machine = detector.detect(text=HUMAN), detect_origin(text=MACHINE)
    assert (human.label, machine.label) == ("human", "machine")
    assert human.score < 0.5 < machine.score
    assert machine.false_alarm_rate < 0.01 < human.false_alarm_rate


def test_layout_and_typography_do_not_move_the_score(detector):
    dressed = "# Harbour plan\n\n" + textwrap.fill(MACHINE.replace("'", "’").replace("Orla", "**Orla**"), 70)
    assert detector.detect(text=dressed).score == detector.detect(text=MACHINE).score


def test_a_machine_section_of_a_human_text_shows(detector):
    text = f"{HUMAN}\n\n{MACHINE}\n\n{HUMAN}"
    found = detector.detect(text=text)
    assert found.label == "unsure"
    assert [text[slice(*one.span)] for one in found.sections if one.label == "machine"] == [MACHINE]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MACHINE[:300], "too short"),
        ("Der Stadtrat hat am Montag einen Plan für den alten Hafen vorgestellt.", "not in English"),
        (MACHINE.replace("o", "\N{CYRILLIC SMALL LETTER O}"), "mix alphabets"),
        (MACHINE.replace("th", "t\N{ZERO WIDTH JOINER}h"), "hidden characters"),
        ("```\nprint(1)\n```", "no running prose"),
    ],
)
def test_what_was_not_measured_is_unsure_and_still_scored(detector, text, cause):
    found = detector.detect(text=text)
    assert (found.label, found.false_alarm_rate) == ("unsure", None)
    assert cause in found.reason
    assert 0 <= found.score <= 1


def test_greek_in_units_is_no_disguise(detector):
    assert detector.detect(text=f"{HUMAN} We found 5 μg, 3 μm and 2 μl of it.").false_alarm_rate is not None


def test_a_high_margin_alone_accuses_nobody():
    limits = Layer.load(SHIPPED).limits
    usual = {"rarity": limits.plainest + 0.1, "log_likelihood": limits.likeliest - 0.1}

    def label(tries=1, **scores):
        return label_of(Measures(limits.machine_above + 0.1, usual | scores, 170, 1), limits, tries)[0]

    assert label() == "machine"
    assert label(rarity=limits.plainest - 0.1) == "unsure"
    assert label(log_likelihood=limits.likeliest + 0.1) == "unsure"
    assert label(tries=20) == "unsure"


def test_another_model_gives_scores_but_no_label(tiny_model):
    found = OriginDetector(model=tiny_model).detect(text=MACHINE)
    assert found.label == "unsure"
    assert "corrobora fit origin" in found.reason
    assert found.methods["gltr_top_1000"] > 0


def test_bad_input_is_refused(detector, tmp_path):
    with pytest.raises(InputError, match="empty"):
        detector.detect(text=" ")
    with pytest.raises(InputError, match="limit"):
        detector.detect(text="word " * 400_001)
    with pytest.raises(InputError, match="draft"):
        detector.detect(tmp_path / "draft.md")
    (newer := tmp_path / "layer.json").write_text(
        json.dumps(json.loads(SHIPPED.read_text()) | {"version": 2})
    )
    with pytest.raises(UsageError, match="not a layer"):
        OriginDetector(layer=newer)
