"""The Python interface to `fix` and `write`."""

import asyncio
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from corrobora.checker import Checker, Date, PathName, day_of
from corrobora.documents import Document
from corrobora.requests import ArticleRequest, is_web_address, require_one_article
from corrobora.running import start, wait
from corrobora.tools.readers import read_text
from corrobora.writing.originals import Original, original_bytes, original_file
from corrobora.writing.results import Answer, Fixed

Given = PathName | Document | bytes | None


class Writer:
    """Mends articles and answers questions with a checker's sources, models and LLM."""

    def __init__(self, checker: Checker) -> None:
        self.checker = checker

    def fix(self, article: Given = None, *, text: str | None = None, date: Date = None) -> Fixed:
        """Mend an article given by path or URL, as a file's bytes, or as `text`. No file is written."""
        return wait(self._fix(article, text, date))

    async def afix(self, article: Given = None, *, text: str | None = None, date: Date = None) -> Fixed:
        return await asyncio.wrap_future(self._fix(article, text, date))

    def write(
        self,
        question: str,
        *,
        date: Date = None,
        rewrite: bool = False,
        compress: bool = False,
        flare: bool = False,
    ) -> Answer:
        """Answer from the sources as of `date`, or decline. The three options need an LLM."""
        return wait(self._write(question, date, rewrite=rewrite, compress=compress, flare=flare))

    async def awrite(
        self,
        question: str,
        *,
        date: Date = None,
        rewrite: bool = False,
        compress: bool = False,
        flare: bool = False,
    ) -> Answer:
        answer = self._write(question, date, rewrite=rewrite, compress=compress, flare=flare)
        return await asyncio.wrap_future(answer)

    def _fix(self, article: Given, text: str | None, date: Date) -> Future[Fixed]:
        require_one_article(article, text)
        day = day_of(date)

        async def run() -> Fixed:
            from corrobora.writing.fixing import fix_article

            workshop = self.checker.workshop
            if isinstance(article, str) and is_web_address(article):
                fixed = await fix_article(ArticleRequest(article, day), workshop, "utf-8")
                return fixed.model_copy(update={"encoding": None})
            given = await asyncio.to_thread(_read, article, text)
            fixed = await fix_article(
                ArticleRequest(given.document, day), workshop, given.encoding or "utf-8"
            )
            return fixed.model_copy(
                update={"encoding": given.encoding, "byte_order_mark": given.byte_order_mark}
            )

        return start(run, tracing=self.checker.settings.tracing)

    def _write(self, question: str, date: Date, **options: bool) -> Future[Answer]:
        day = day_of(date)

        async def run() -> Answer:
            from corrobora.writing.answering import answer_question

            return await answer_question(question, day, self.checker.workshop, **options)

        return start(run, tracing=self.checker.settings.tracing)


def fix(article: Given = None, *, text: str | None = None, date: Date = None, **checker: Any) -> Fixed:
    """Mend one article. The other keywords are those of `Checker`."""
    checker["origin"] = False  # Its result has no place for it.
    with Checker(**checker) as opened:
        return Writer(opened).fix(article, text=text, date=date)


def write(
    question: str,
    *,
    date: Date = None,
    rewrite: bool = False,
    compress: bool = False,
    flare: bool = False,
    **checker: Any,
) -> Answer:
    """Answer one question. The other keywords are those of `Checker`."""
    with Checker(**checker) as opened:
        return Writer(opened).write(question, date=date, rewrite=rewrite, compress=compress, flare=flare)


def _read(article: Given, text: str | None) -> Original:
    match article:
        case None:
            return Original(read_text(text or ""), "utf-8")
        case Document():
            return Original(article, "utf-8")
        case bytes():
            return original_bytes(article, "the input")
        case _:
            return original_file(Path(article))
