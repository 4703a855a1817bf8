import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from corrobora.cli.main import app

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """A working folder with the bundled example, and two one-sentence drafts."""
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "false.md").write_text("The Skarn ferry carries 900 passengers.\n")
    (tmp_path / "opinion.md").write_text("What a lovely morning!\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run():
    """Runs the command in this process, where the models stay loaded."""

    def run(*arguments, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
        assert "Unexpected" not in result.stderr
        if "json" in arguments:
            result.rows = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run
