"""Made-up articles with an archive, and real worker processes to check them."""

import json
import multiprocessing
import os
import random
import re
import runpy
import signal
import sys
import time
from collections.abc import Callable, Mapping
from itertools import chain, product
from multiprocessing.process import BaseProcess
from pathlib import Path

from corrobora.documents import Document
from corrobora.errors import CheckError

_TOWNS = [
    "".join(parts).title()
    for parts in product(
        ["bar", "cor", "dal", "fen", "gal", "hol", "kel", "lun", "mar", "nor", "pel", "ros", "tor"],
        ["a", "e", "i", "o", "u", "an", "en", "in", "or"],
        ["by", "dale", "ford", "holm", "mouth", "stad", "ton", "vik", "wick", "worth"],
    )
]
# A claim, and the archive's words for it. With the same words, the source would count as a copy.
_FACTS = [
    ("The {0} bridge carries {1} vehicles a day.", "Each day the bridge at {0} carries {1} vehicles."),
    ("The {0} hospital employs {1} nurses.", "The hospital at {0} has {1} nurses on its staff."),
    ("The {0} library holds {1} maps.", "The library at {0} keeps {1} maps in its store."),
    ("The {0} school teaches {1} pupils.", "The school at {0} has {1} pupils on its roll."),
]
WORDS = set(re.findall(r"[a-z]+", " ".join([*chain(*_FACTS), *_TOWNS]).lower()))


def write_archive(folder: Path, count: int) -> list[str]:
    """Returns as many claims, of which the archive has a third, another figure for a third, and no more."""
    seeded, claims, sources = random.Random(0), [], []
    for number in range(count):
        town = _TOWNS[number * 131 % len(_TOWNS)]
        fact, record = _FACTS[(number + number // len(_TOWNS)) % len(_FACTS)]
        figure = seeded.randrange(200, 900)
        claims.append(fact.format(town, figure))
        if number % 3 < 2:
            sources.append({"title": town, "text": record.format(town, figure * (1 + 3 * (number % 3)))})
    folder.mkdir(parents=True)
    (folder / "records.jsonl").write_text("".join(json.dumps(source) + "\n" for source in sources))
    return claims


def articles(claims: list[str], claims_each: int) -> list[Document]:
    return [
        Document(text=" ".join(claims[at : at + claims_each]), title=f"Article {at // claims_each}")
        for at in range(0, len(claims), claims_each)
    ]


def start_worker(environment: Mapping[str, str], log: Path, *options: str) -> BaseProcess:
    """`corrobora jobs work` in a process of its own, with these CORROBORA_* variables and no others."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["corrobora.eval.jobs_warm_up"])
    worker = context.Process(target=_work, args=(dict(environment), log, options), daemon=True)
    worker.start()
    return worker


def wait_until(condition: Callable[[], object], what: str, seconds: float = 900, pause: float = 0.1) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise CheckError(f"Gave up waiting for {what}.")
        time.sleep(pause)


def _work(environment: dict[str, str], log: Path, options: tuple[str, ...]) -> None:
    for name in [name for name in os.environ if name.startswith("CORROBORA_")]:
        del os.environ[name]
    os.environ.update(environment)
    with log.open("a") as file:
        os.dup2(file.fileno(), 2)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
    sys.argv = ["corrobora", "jobs", "work", "--quiet", *options]
    runpy.run_module("corrobora", run_name="__main__")
