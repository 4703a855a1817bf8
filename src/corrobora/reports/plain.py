"""Make outside text harmless to show."""

import re

# Controls, which start terminal escapes; marks that reorder or hide text; and halves of surrogate pairs.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\U000e0000-\U000e007f]"
)


def plain(text: str) -> str:
    """The text on one line. A character that could steer the display is shown as U+FFFD."""
    return _UNSAFE.sub("\ufffd", " ".join(text.split()))
