import sqlalchemy as sa

from corrobora import Settings
from corrobora.eval.triage_speed import fill, operations
from corrobora.store import Store
from corrobora.triage import Desk
from corrobora.triage.tables import SCHEMA


def work_done(home, size):
    """Instructions of SQLite's virtual machine for each operation, and the candidates found."""
    steps = []

    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 1)

    with Store(Settings(home=home), SCHEMA) as store, Desk(Settings(home=home)) as desk:
        fill(store, size)
        sa.event.listen(sa.pool.Pool, "checkout", count)
        try:
            counts = {}
            for name, call in operations(desk, store).items():
                call()
                steps.clear()
                found = call()
                counts[name] = len(steps)
        finally:
            sa.event.remove(sa.pool.Pool, "checkout", count)
    return counts, found


def test_ten_times_the_items_cost_about_the_same(tmp_path):
    (small, _), (large, candidates) = work_done(tmp_path / "small", 400), work_done(tmp_path / "large", 4000)
    assert {name: 0 < large[name] < 2 * small[name] for name in small} == dict.fromkeys(small, True)
    assert [item for item, _ in candidates] == [1]
