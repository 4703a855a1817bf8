import pytest

from corrobora import Checker


@pytest.fixture
def desk(tmp_path):
    """Two folders that may be read, and one beside them that may not."""
    for name, text in {
        "archive/dam.txt": "The Orla dam opened in 2014. It is 80 metres high.",
        "drafts/dam.md": "The Orla dam opened in 2011.",
        "drafts/.notes": "The safe holds 40 gold bars.",
        "drafts-private/safe.md": "The safe holds 40 gold bars.",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def checker(desk):
    with Checker(desk / "archive") as checker:
        yield checker
