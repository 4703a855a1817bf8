import json
import os
import stat

import pytest

from corrobora.cli.output import open_output

CHECK = ("check", "opinion.md", "--sources", "archive")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_ending_of_the_file_sets_the_default_format(run, desk):
    assert run(*CHECK, "-o", "out.json").stdout == ""
    assert json.loads((desk / "out.json").read_text())["claims"] == []
    run(*CHECK, "-o", "out.md")
    assert "**Nothing to check." in (desk / "out.md").read_text()
    run(*CHECK, "-o", "out.md", "--format", "text")
    assert "\nNothing to check." in (desk / "out.md").read_text()


@pytest.mark.parametrize(
    "output",
    ["opinion.md", "archive/../opinion.md", "archive/audit-report.md", "soft", "hard", "outside/linked.md"],
)
def test_an_input_or_a_source_is_never_overwritten(run, desk, output):
    (desk / "soft").symlink_to("opinion.md")
    os.link(desk / "archive" / "audit-report.md", desk / "hard")
    (desk / "outside").mkdir()
    (desk / "outside" / "linked.md").write_text("Linked from the archive.")
    (desk / "archive" / "more").symlink_to(desk / "outside")
    (desk / "archive" / "loop").symlink_to(desk / "archive")
    before = contents(desk)
    result = run(*CHECK, "-o", output)
    assert (result.exit_code, contents(desk)) == (2, before)
    assert "would overwrite" in result.stderr


def test_a_batch_or_settings_file_is_never_overwritten(run, desk):
    (desk / "desk.toml").write_text("max_claims = 3")
    before = contents(desk)
    for output in ("claims.jsonl", "desk.toml"):
        assert run("verify", "--batch", "claims.jsonl", "--config", "desk.toml", "-o", output).exit_code == 2
    assert contents(desk) == before


@pytest.mark.parametrize("output", ["gone/out.txt", "archive", "false.md/out.txt", "x" * 300])
def test_an_unwritable_output_is_refused_before_the_work(run, corrobora_home, output):
    result = run("check", "false.md", "--sources", "archive", "-o", output)
    assert result.exit_code == 2
    assert "Cannot write" in result.stderr
    assert list(corrobora_home.iterdir()) == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["gone.md", "--sources", "archive"],
        ["false.md", "--sources", "gone"],
        ["false.md", "--sources", "archive", "--nli-model", "./archive"],
    ],
)
def test_a_failed_run_keeps_the_earlier_output(run, desk, arguments):
    (desk / "out.txt").write_text("Yesterday's report")
    before = contents(desk)
    assert run("check", *arguments, "-o", "out.txt").exit_code in (2, 3)
    assert contents(desk) == before


def test_a_replaced_file_keeps_its_permissions_and_its_link(run, desk):
    (desk / "private.txt").touch(0o600)
    (desk / "latest.txt").symlink_to("private.txt")
    run(*CHECK, "-o", "latest.txt")
    assert "Nothing to check" in (desk / "private.txt").read_text()
    assert stat.S_IMODE((desk / "private.txt").stat().st_mode) == 0o600


def test_an_interrupted_run_keeps_both_the_earlier_output_and_its_own_results(desk, capsys):
    (desk / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(desk / "out.txt", []) as output:
        output.write("new", is_result=True)
        raise KeyboardInterrupt
    [partial] = desk.glob("*.partial")
    assert ((desk / "out.txt").read_text(), partial.read_text()) == ("old", "new")
    assert partial.name in capsys.readouterr().err
