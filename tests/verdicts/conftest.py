import json

import pytest


@pytest.fixture
def archive(tmp_path):
    """Writes documents, each a text or a dict, and returns the file to give as a source."""

    def write(*documents):
        rows = ({"text": one} if isinstance(one, str) else one for one in documents)
        path = tmp_path / "archive.jsonl"
        path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        return path

    return write
