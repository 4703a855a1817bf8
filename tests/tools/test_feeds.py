import datetime as dt
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.errors import InputError
from corrobora.tools.feeds import parse_feed

RSS = """<?xml version="1.0" encoding="{}"?>
<!-- made by <a> program -->
<rss version="2.0"><channel><title>News</title>
<item><title>Café</title><link>/b</link><pubDate>Tue, 05 Mar 2024 10:00:00 GMT</pubDate>
<description>&lt;p&gt;The café seats &lt;b&gt;40&lt;/b&gt; people.&lt;/p&gt;&lt;script&gt;x()&lt;/script&gt;
</description></item>
<item><title>The dam opened in 2014.</title><link>file:///etc/passwd</link><guid>one</guid></item>
</channel></rss>"""
ATOM = b"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:a</id><title>Dam</title>
<link href="https://news.example/dam"/><updated>2024-03-01T08:00:00Z</updated><summary>Short.</summary>
<content type="text">The dam is 90 metres tall.</content></entry></feed>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_rss_entries_come_oldest_first_as_plain_text(encoding):
    older, newer = parse_feed(
        RSS.format(encoding.removesuffix("-sig")).encode(encoding), "https://news.example/f"
    )
    assert (older.url, older.text.text) == (None, "The dam opened in 2014.")
    assert newer.url == "https://news.example/b"
    assert (newer.text.text.strip(), newer.text.date) == ("The café seats 40 people.", dt.date(2024, 3, 5))


def test_atom_content_is_preferred_to_the_summary():
    (entry,) = parse_feed(ATOM)
    assert (entry.id, entry.url, entry.text.text) == (
        "tag:a",
        "https://news.example/dam",
        "The dam is 90 metres tall.",
    )


def test_what_is_no_feed_is_refused(tmp_path):
    (tmp_path / "feed.xml").write_bytes(ATOM)
    for data in (bytes(tmp_path / "feed.xml"), b"<html><body>An article</body></html>", b""):
        with pytest.raises(InputError, match="not an RSS or Atom feed"):
            parse_feed(data)
    with pytest.raises(InputError, match="cut off"):
        parse_feed(b'<rss version="2.0"><channel><title>Ne')


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, len(ATOM)), st.binary(max_size=8))
def test_a_spoilt_feed_gives_entries_or_a_clear_error(at, junk):
    with suppress(InputError):
        assert all(entry.url or entry.text for entry in parse_feed(ATOM[:at] + junk + ATOM[at + 3 :]))
