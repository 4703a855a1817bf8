"""What dictionaries say about single words."""

from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from statistics import mean
from xml.etree import ElementTree


def _textblob_file(name: str) -> Path:
    # Importing textblob would load all of NLTK, which takes seconds.
    return Path(str(distribution("textblob").locate_file(f"textblob/en/{name}")))


@cache
def usual_tags() -> dict[str, str]:
    """The commonest Penn Treebank tag of each word, from Brill's lexicon."""
    lines = _textblob_file("en-lexicon.txt").read_text(encoding="utf-8").splitlines()
    return {row[0]: row[1] for row in map(str.split, lines) if len(row) > 1 and row[0] != ";;;"}


def is_common_word(word: str) -> bool:
    """Whether the word is in use in lower case, and so need not be a name."""
    return not usual_tags().get(word.lower(), "NNP").startswith("NNP")


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The dictionary forms of a lower-case word, by word class (`NOUN`, `VERB`...)."""
    import lemminflect

    return dict(lemminflect.getAllLemmas(word))


@lru_cache(maxsize=50_000)
def verb_forms(word: str) -> frozenset[str]:
    """Every verb tag that a lower-case word can bear."""
    import lemminflect

    found = set()
    for lemma in lemmas(word).get("VERB", ()):
        table = lemminflect.getAllInflections(lemma, "VERB")
        # A regular verb lists no separate participle.
        table = {"VBN": table.get("VBD", ()), **table}
        found |= {tag for tag, forms in table.items() if word in forms}
    return frozenset(found)


def verb_lemma(word: str) -> str:
    return lemmas(word).get("VERB", (word,))[0]


def third_person(verb: str) -> str:
    import lemminflect

    return str(lemminflect.getInflection(verb_lemma(verb), "VBZ")[0])


@cache
def evaluative_words() -> frozenset[str]:
    """Words that praise or blame in most of their senses, from the Pattern lexicon."""
    senses: dict[str, list[tuple[float, float]]] = {}
    for word in ElementTree.parse(_textblob_file("en-sentiment.xml")).iter("word"):
        scores = abs(float(word.attrib["polarity"])), float(word.attrib["subjectivity"])
        senses.setdefault(word.attrib["form"], []).append(scores)
    return frozenset(
        word
        for word, scores in senses.items()
        if (polarity := mean(s[0] for s in scores)) >= 0.45 and polarity + mean(s[1] for s in scores) >= 1.15
    )
