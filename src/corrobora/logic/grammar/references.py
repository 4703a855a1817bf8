"""Make a sentence stand alone by naming what it refers to."""

from corrobora.logic.grammar.antecedents import (
    NOMINATIVE,
    defines,
    head_phrase,
    is_bare_name,
    is_title,
    refers_back,
    with_referent,
)
from corrobora.logic.grammar.clauses import (
    Clause,
    capitalised,
    is_break,
    is_saying,
    is_time,
    mid_sentence,
    parse,
)
from corrobora.logic.grammar.lexicon import is_common_word
from corrobora.logic.grammar.names import Names
from corrobora.logic.grammar.tagging import at, tag


class References:
    """Reads an article's sentences in order and remembers what later ones may refer to."""

    def __init__(self) -> None:
        self._names = Names()
        self._earlier: Clause | None = None
        self._pronouns: dict[str, str] = {}

    def start_section(self, topic: str | None = None) -> None:
        """Forget the last subject. A first "it" or "he" then means `topic`."""
        self._names.forget_things()
        self._earlier = parse(f"{topic} is here.") if topic else None
        if topic:
            self._learn(topic, None)

    def interrupt(self) -> None:
        self._earlier = None

    def resolve(self, sentence: str) -> str:
        text = sentence
        for rewrite in (self._name_pronoun, self._name_thing, self._complete_surname):
            if clause := _speaking_clause(text) or parse(text):
                text = text[: len(text) - len(clause.text)] + rewrite(clause)
        self._earlier = _speaking_clause(text) or parse(text)
        self._learn(sentence, parse(sentence))
        return text if text == sentence else capitalised(text)

    def _learn(self, text: str, clause: Clause | None) -> None:
        self._names.learn(text, tag(text), clause)

    def _name_pronoun(self, clause: Clause) -> str:
        earlier = self._earlier
        # "After the fire, it closed" may mean something in its own sentence.
        has_own_candidate = any(
            t.is_noun and not is_time(clause.front, i) for i, t in enumerate(clause.front)
        )
        if not earlier or has_own_candidate:
            return clause.text
        # "The oldest judge was Ann Lee. She..."
        named = earlier.complement[:-1]
        if clause.subject[0].word in ("he", "she") and earlier.is_copular and self._names.is_person(named):
            return (
                with_referent(clause, earlier.quote(named))
                if earlier.subject[0].word == "the"
                else clause.text
            )
        if not refers_back(clause, earlier):
            return clause.text
        pronoun = NOMINATIVE[clause.subject[0].word]
        phrase = head_phrase(earlier.subject)
        referent = mid_sentence(earlier.quote(phrase))
        # "Ann Lee" is no "it", though "Skarn Bridge" can be.
        is_person = self._names.is_person(phrase) and not is_common_word(phrase[-1].text)
        if pronoun == "it" and is_person and (clause.is_copular or not defines(earlier)):
            return clause.text
        if self._pronouns.setdefault(referent, pronoun) != pronoun:
            return clause.text
        return with_referent(clause, referent)

    def _name_thing(self, clause: Clause) -> str:
        subject = clause.subject
        is_bare = (
            subject[0].word == "the" and at(subject, 1).tag == "NN" and at(subject, 2).tag in ("", "POS")
        )
        name = self._names.thing(subject[1].word) if is_bare else None
        if not name or name.lower() in clause.text.lower():
            return clause.text
        return clause.text[: subject[0].start] + name + clause.text[subject[1].end :]

    def _complete_surname(self, clause: Clause) -> str:
        subject = head_phrase(clause.subject)
        end = next((index for index, token in enumerate(subject) if token.tag == "POS"), len(subject))
        name = subject[:end]
        if not is_bare_name(name) or not all(is_title(token.word) for token in name[:-1]):
            return clause.text
        # "Mrs Lee" may be the wife of the Tom Lee named before.
        is_relative = name[0].word.rstrip(".") in ("mrs", "lady")
        full = self._names.person(name[-1].text)
        if not full or is_relative or full in clause.text:
            return clause.text
        return clause.text[: name[-1].start] + full + clause.text[name[-1].end :]


def _speaking_clause(text: str) -> Clause | None:
    """The "she said" that ends a quotation or a reported statement."""
    tokens = tag(text)
    for index in range(len(tokens) - 3, max(len(tokens) - 14, 0), -1):
        closes_quote = (
            tokens[index].enclosed and not tokens[index + 1].enclosed and tokens[index].word in '"”'
        )
        if closes_quote or is_break(tokens, index):
            clause = parse(text[tokens[index + 1].start :])
            if clause and not clause.front and is_saying(clause.verb) and clause.is_simple:
                return clause
    return None
