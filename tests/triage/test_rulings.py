import datetime as dt

import pytest
from support.triage import DAM, FERRY, MILL, put

from corrobora import ClaimRequest, Document, UsageError
from corrobora.triage import ChangedMeanwhileError, Filter


def state(desk):
    return [item.model_dump(exclude={"history", "version"}) for item in desk.items()]


def texts(desk, **conditions):
    return [item.text for item in desk.items(Filter(**conditions))]


def test_a_new_check_flags_a_ruling_and_never_replaces_it(desks):
    ana, ben = desks
    item, _ = put(ana, DAM, "refuted"), put(ana, MILL)
    ana.rule(item, "supported", "The operator confirmed it.")
    assert texts(ben) == [MILL, DAM]
    put(ben, DAM, "refuted", "A newer record says 2014.")
    flagged = next(ben.items())
    assert (flagged.text, flagged.verdict, flagged.ruling.by) == (DAM, "supported", "Ana")
    assert "evidence has changed" in flagged.flag
    kept = ben.accept(item)
    assert (kept.verdict, kept.flag, kept.ruling.reason) == ("supported", None, "The operator confirmed it.")


def test_a_claim_that_was_ruled_false_comes_back_up_with_its_ruling(desk):
    desk.accept(put(desk, DAM))
    put(desk, MILL, "unverified")
    desk.add(Document(text="The Orla dam was opened in 2011."), queue=True)
    assert next(desk.items()).why[:2] == [
        "repeated since the ruling",
        f"ruled refuted by Ana on {dt.date.today()}",
    ]


def test_every_action_is_undone_in_turn_while_the_history_only_grows(desks):
    ana, _ = desks
    dam, mill, ferry = put(ana, DAM, "unverified"), put(ana, MILL), put(ana, FERRY, "supported")
    actions = [
        lambda: ana.skip(ferry),
        lambda: ana.accept(mill),
        lambda: ana.rule(mill, "disputed"),
        lambda: ana.assign(dam, "Ben"),
        lambda: ana.merge(mill, dam),
        lambda: ana.merge(dam, ferry),
        lambda: ana.split(ferry, [2]),
    ]
    states = []
    for act in actions:
        states.append(state(ana))
        act()
        assert state(ana) != states[-1]
    history = [(event.at, event.by, event.text) for event in ana.item(ferry).history]
    for earlier in reversed(states):
        ana.undo()
        assert state(ana) == earlier
    assert set(history) < {(one.at, one.by, one.text) for item in ana.items() for one in item.history}
    assert texts(ana, words="mill") == [MILL]
    with pytest.raises(UsageError, match="nothing to undo"):
        ana.undo()


def test_an_undone_note_leaves_the_notes_but_not_the_history(desk):
    item = put(desk, DAM)
    desk.add_source(item, "https://operator.example")
    desk.note(item, "Called the operator.")
    undone = desk.undo(item)
    assert (undone.notes, [one.text for one in undone.added_sources]) == ([], ["https://operator.example"])
    assert [(one.action, one.is_undone) for one in undone.history[-2:]] == [("noted", True), ("undid", False)]


def test_a_persons_grouping_holds_for_later_occurrences(desk):
    dam, mill = put(desk, DAM), put(desk, MILL)
    desk.merge(mill, dam)
    desk.add([Document(text=MILL), ClaimRequest("The Orla dam was opened in 2011.")], queue=True)
    assert [len(item.occurrences) for item in desk.items()] == [4]
    assert desk.item(mill).id == dam
    apart = desk.split(dam, [4])
    assert desk.add(Document(text=apart.text), queue=True).ids == {int(apart.id)}


def test_a_merge_keeps_the_ruling_and_the_firmer_check_and_raises_no_flag(desk):
    ruled, other = desk.accept(put(desk, DAM)).id, put(desk, "The Orla dam is from 2011 or so.", "unverified")
    assert [item.id for item in desk.similar(other)] == [ruled]
    merged = desk.merge(ruled, other)
    assert (merged.ruling.verdict, merged.check.verdict, merged.flag) == ("refuted", "refuted", None)


def test_two_people_are_offered_different_items_and_do_not_overwrite_each_other(desks):
    ana, ben = desks
    for text in (DAM, MILL):
        put(ana, text)
    hers, his = ana.take_next(), ben.take_next()
    assert hers.id != his.id
    ben.rule(hers.id, "supported")
    with pytest.raises(ChangedMeanwhileError, match="ruled supported by Ben"):
        ana.accept(hers.id, seen=hers.version)
    assert ana.take_next() is None
    ben.put_down(his.id)
    assert ana.take_next().id == his.id
    ana.rule(hers.id, "refuted")
    with pytest.raises(ChangedMeanwhileError, match="Ana has since ruled"):
        ben.undo()


def test_an_assigned_item_is_offered_only_to_its_person(desks):
    ana, ben = desks
    item = ana.assign(put(ana, DAM), "Ben")
    assert (ana.take_next(), ben.take_next().id) == (None, item.id)


def test_what_cannot_be_done_is_refused_with_its_cause(desk):
    dam, mill = desk.accept(put(desk, DAM)).id, desk.rule(put(desk, MILL), "supported").id
    [queued] = desk.add(ClaimRequest(FERRY), queue=True).ids
    before = state(desk)
    for act, cause in [
        (lambda: desk.item("abc"), "no item abc"),
        (lambda: desk.accept(queued), "no verdict to accept"),
        (lambda: desk.rule(dam, "maybe"), "Choose from supported"),
        (lambda: desk.merge(dam, mill), "same ruling first"),
        (lambda: desk.merge(dam, dam), "already one item"),
        (lambda: desk.split(dam, [1]), "gives item 1 its wording"),
        (lambda: desk.split(dam, [7]), "Its occurrences: 1"),
        (lambda: desk.note(dam, " "), "note is empty"),
        (lambda: desk.skip(dam), "has a ruling"),
        (lambda: texts(desk, status=["nw"]), "'nw' is no status"),
    ]:
        with pytest.raises(UsageError, match=cause):
            act()
    assert state(desk) == before


def test_filters(desks):
    desk, _ = desks
    desk.add(Document(text=DAM, url="https://Herald.example/100%", date=dt.date(2024, 3, 5)), queue=True)
    desk.add(ClaimRequest(MILL, dt.date(2023, 1, 1)), queue=True)
    desk.assign(put(desk, FERRY), "Ben\x00")
    assert texts(desk, verdict=["Refuted"]) == texts(desk, status="open") == [FERRY]
    assert (
        texts(desk, source="herald") == texts(desk, source="%") == texts(desk, words="dams opening") == [DAM]
    )
    assert (
        texts(desk, since="March 2024", until="2024")
        == texts(desk, since="2024", until="2024-03-05")
        == [DAM]
    )
    assert texts(desk, until="2024-03-04") == [MILL]
    assert texts(desk, words="dam mill") == texts(desk, flagged=True) == texts(desk, assignee="Ana") == []
