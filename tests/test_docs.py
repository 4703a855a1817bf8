import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from langchain_core.language_models import FakeListChatModel

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


PRINTED = {
    "README": "1 refuted, 1 disputed, 3 supported, 1 unverified",
    "python": "1 refuted, 1 disputed, 3 supported, 1 unverified",
    "writing": "600 passengers",
    "jobs": "refuted",
    "triage": "ClaimReview",
    "corrections": "Anna Berg",
    "selfcheck": "Invented: It was designed by Anna Berg in 1998.\n",
    "origin": "unsure",
    "training": "600 passengers",
    "decoding": "The capital of Australia is",
    "integrations": "1 claim: 1 refuted.",
    # These print nothing, and need only run.
    **dict.fromkeys(["html", "llm", "settings"], ""),
}


def examples_in(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if examples_in(page)], ids=lambda page: page.name)
def test_the_python_examples_run(page, tmp_path, monkeypatch, capfd):
    claim = "The Skarn ferry carries 900 passengers."
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    shutil.copytree(ROOT / "examples/archive", "archive")
    for name in ("articles/ferry.md", "news/ferry.md", "article.md"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(claim)
    Path("claims.csv").write_text(f"claim\n{claim}\n")
    posts = openpyxl.Workbook()
    for cell in ("text", claim):
        posts.active.append([cell])
    posts.save("posts.xlsx")
    for example in examples_in(page):
        if page.stem == "jobs":  # One worker to a process.
            subprocess.run([sys.executable, "-c", example], check=True)
        else:
            exec(example, {"any_langchain_chat_model": FakeListChatModel(responses=[""])})
    assert PRINTED[page.stem] in capfd.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
