"""Recognise a page that stands in front of the real one."""

import re

from corrobora.errors import InputError

_BOT_CHECK = (
    r"checking (?:your browser|if the site connection)"
    r"|(?:verify(?:ing)?|confirm|prove)(?: that)? you(?: are|['’]re) "
    r"(?:a human|human|not a (?:ro)?bot)|are you a (?:robot|human)|unusual traffic from your"
    r"|complete the (?:security check|captcha)|enable javascript and cookies"
    r"|^just a moment\W*$|^access denied\W*$"
    r"|^attention required!|you have been blocked|^pardon our interruption"
)
_PAYWALL = (
    r"(?:subscribe|sign in|log in|register|account)(?: now| today)?(?: or \w+(?: in)?)? to "
    r"(?:continue|keep reading|unlock|read (?:the (?:full|rest)|this|on))"
    r"|to (?:continue|keep) reading\b.{0,40}\b(?:subscri|sign in|log in|register)"
    r"|this (?:article|story|content|post) is (?:\w+ ){0,3}(?:for|to) (?:\w+ )?(?:subscribers|members)"
    r"|you(?: have|['’]ve) (?:reached|used|read) .{0,30}free (?:article|stor)"
)
_SCRIPT = (
    r"(?:please|must|need to|^) ?(?:enable|turn on|activate) (?:javascript|js)\b|^loading\W*$"
    r"|^javascript (?:is (?:required|disabled|not available)|must be enabled)"
    r"|(?:this|the) (?:site|website|page|app) (?:requires|needs) javascript"
)
# The cause, its wording, and how many other words show that the real page is there all the same.
_WALLS = [
    ("a bot check stands in front of the page", re.compile(_BOT_CHECK, re.I), 120),
    ("the page is behind a paywall or a login", re.compile(_PAYWALL, re.I), 150),
    ("the page needs JavaScript to show its text", re.compile(_SCRIPT, re.I), 15),
]
_ADVICE = "Open it in a browser and save it from there"


def refuse_wall(shown: list[str], article: list[str], *, has_scripts: bool) -> None:
    """Raise if the page's lines hold a wall's notice and little of an article."""
    for cause, notice, enough in _WALLS:
        words = sum(len(line.split()) for line in article if not _says(notice, line))
        if words < enough and any(_says(notice, line) for line in shown):
            raise InputError(f"{cause}. {_ADVICE}")
    if has_scripts and not article:
        raise InputError(f"{_WALLS[-1][0]}. {_ADVICE}")


def _says(notice: re.Pattern[str], line: str) -> bool:
    return len(line) < 400 and bool(notice.search(line.lstrip("#- ")))
