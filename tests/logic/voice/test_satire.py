import pytest

from corrobora.documents import Document
from corrobora.logic.voice import is_satire

STORY = "A heron was elected mayor of Brill on Friday. "


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "[Satire] Heron elected mayor"},
        {"title": "Heron elected mayor | Satire"},
        {"title": "The Brill Bugle - satirical news since 1998"},
        {"title": "The Brill Bugle (a parody newspaper)"},
        {"title": "Brill Bugle: humour and satire"},
        {"url": "https://bugle.example/satire/heron-elected"},
        {"text": "# Satire\n\n" + STORY},
        {"text": STORY + "This article is a work of fiction."},
        {"text": STORY + "Disclaimer: everything on this website is made up."},
        {"text": STORY + "All our stories are fictional."},
        {"text": STORY + "We are a parody site."},
        {"text": STORY + "The Brill Bugle is a satirical newspaper.", "url": "https://brillbugle.example/1"},
        {"text": STORY + "The Brill Bugle is a satirical newspaper.", "title": "The Brill Bugle"},
        {"text": STORY + "The Bugle is a humour site and none of our stories are real."},
        {"text": STORY + "Nothing on this site is true."},
        {"text": STORY + "Happy April Fools' Day!"},
        {"text": STORY * 5000 + "Any resemblance to real persons is purely coincidental."},
    ],
)
def test_a_source_that_declares_itself_invented(fields):
    assert is_satire(Document(**{"text": STORY, **fields}))


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"url": "http://[broken"},
        {"title": "Satire", "text": "# Satire\n\nSatire is a genre.", "url": "https://w.example/wiki/Satire"},
        {"title": "Court rules that satire is protected speech"},
        {"title": "Herons: A Satire", "text": "Herons: A Satire is a 1931 novel by Ida Roe."},
        {"title": "The Brill Bugle", "text": "The Brill Bugle is a satirical newspaper founded in 1998."},
        {"text": "The novel is a satire. All the characters are fictional."},
        {"text": 'The story came from a site that warns: "This site is satire."'},
        {"title": "Fact check: no heron was elected", "text": "This story is satire."},
        {"url": "https://news.example/books/satire-is-back"},
    ],
)
def test_a_source_about_satire_is_not_satire(fields):
    assert not is_satire(Document(**{"text": STORY, **fields}))
