"""One person at the desk, ruling with single keys."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass, field

import typer

from corrobora.cli.triage_screens import Screens
from corrobora.errors import UsageError
from corrobora.reports.plain import plain
from corrobora.results import Verdict
from corrobora.triage import Desk, Filter, Item

_VERDICTS = {"t": Verdict.SUPPORTED, "f": Verdict.REFUTED, "d": Verdict.DISPUTED, "u": Verdict.UNVERIFIED}
_KEYS = (
    "a accept  t true  f false  d disputed  u unverified  s skip  space later  q quit\n"
    "n note  l link a source  g give to  m merge  x split  z undo  v view all"
)
_NOTHING = "Nothing more is waiting for you.\nz undo  q quit"
_CLEAR = "\x1b[H\x1b[2J"


@dataclass
class Sitting:
    desk: Desk
    screens: Screens
    where: Filter
    passed: set[str] = field(default_factory=set)
    message: str = ""
    in_brief: bool = True

    def run(self, only: str | None) -> None:
        item = self.desk.item(only) if only else self.desk.take_next(self.where)
        while True:
            following = item
            try:
                if (key := _key_after(self._screen(item)).lower()) == "q":
                    following = None
                    return None
                self.message, self.in_brief = "", key != "v"
                following = self._press(key, item)
            except UsageError as error:
                self.message, following = str(error), item and self.desk.item(item.id)
            except (KeyboardInterrupt, EOFError):
                following = None
                raise KeyboardInterrupt from None
            finally:
                if item and (following is None or following.id != item.id):
                    self.desk.put_down(item.id)
            if following is None and only:
                return typer.echo(plain(self.message))
            item = following or self.desk.take_next(self.where, passed=self.passed)

    def _screen(self, item: Item | None) -> str:
        shown = f"{self.screens.item(item, in_brief=self.in_brief)}\n{_KEYS}" if item else _NOTHING
        return f"{_CLEAR}{shown}\n{typer.style(plain(self.message), bold=True)}"

    def _press(self, key: str, item: Item | None) -> Item | None:
        """The item to show next, or None to move on. An empty answer to a question changes nothing."""
        desk = self.desk
        if key == "z":
            undone = desk.undo()
            self.message = f"Item {undone.id}: undid {undone.history[-1].text}"
            return undone
        if item is None:
            return None
        if key == "a":
            return self._leave(desk.accept(item.id, seen=item.version), "accepted")
        if key in _VERDICTS:
            reason = _ask(f"Ruling {_VERDICTS[key]}. Reason, for publication (Enter for none)")
            return self._leave(desk.rule(item.id, _VERDICTS[key], reason, seen=item.version), "ruled")
        if key == "s":
            return self._leave(desk.skip(item.id, seen=item.version), "skipped")
        if key in (" ", "\r", "\n"):
            self.passed.add(item.id)
            return None
        if key == "g" and (name := _ask("Give it to (- for nobody)")):
            given = desk.assign(item.id, None if name == "-" else name)
            return given if given.assignee in (None, desk.who) else self._leave(given, f"given to {name}")
        if key == "n" and (text := _ask("Note")):
            return desk.note(item.id, text)
        if key == "l" and (text := _ask("URL, file or contact")):
            return desk.add_source(item.id, text)
        if key == "m" and (other := self._choose_other(item)):
            merged = desk.merge(item.id, other, seen=item.version)
            self.message = f"Item {item.id} is now part of item {merged.id}. z takes it back."
            return merged
        if key == "x" and (labels := _ask("Which to split off, such as 2 3, or p1 for a fact-check")):
            new = desk.split(item.id, labels.replace(",", " ").split(), seen=item.version)
            self.message = f"Split off as item {new.id}, which `triage check` will check."
            return desk.item(item.id)
        return item

    def _choose_other(self, item: Item) -> str:
        typer.echo("".join(map(self.screens.entry, self.desk.similar(item.id))))
        answer = _ask("Merge into which item? Its id, or words to find it")
        while answer and not answer.removeprefix("#").isdecimal():
            found = [one for one in self.desk.items(Filter(words=answer), limit=6) if one.id != item.id]
            typer.echo("".join(map(self.screens.entry, found)) or "No other item has those words.")
            answer = _ask("Its id, or other words")
        return answer

    def _leave(self, item: Item, done: str) -> Item | None:
        self.message = f"Item {item.id} {done}{f': {item.verdict}' if item.ruling else ''}. z takes it back."
        return None


def _key_after(screen: str) -> str:
    """What was typed before the screen appeared is dropped: it would rule on a claim that nobody read."""
    if sys.platform == "win32":
        typer.echo(screen)
        return typer.getchar()
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSAFLUSH)
        typer.echo(screen)
        # An arrow key sends several bytes, which must not count as letters. Ctrl-D or a hang-up quits.
        return os.read(sys.stdin.fileno(), 32).decode(errors="replace").strip("\x04") or "q"
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def _ask(question: str) -> str:
    with suppress(ImportError):
        import readline  # noqa: F401 - Gives `input` the arrow keys.
    return input(f"{question}: ").strip()
