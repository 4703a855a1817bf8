"""Whether a pronoun clearly stands for the subject of the clause before it."""

from corrobora.logic.grammar.clauses import Clause, has_figure, has_name, is_saying, is_time
from corrobora.logic.grammar.lexicon import usual_tags, verb_lemma
from corrobora.logic.grammar.tagging import Token, Tokens, at
from corrobora.logic.grammar.words import NAME_PARTICLES, PERIODS, SUBORDINATORS, TAKES_CLAUSE, TITLES, words

NOMINATIVE = {"it": "it", "its": "it", "he": "he", "his": "he", "she": "she", "her": "she"}
NOMINATIVE |= {"they": "they", "their": "they"}
COMPANY_FORMS = words("inc corp corporation ltd limited plc llc gmbh co company group")
_PLACE_PREPOSITIONS = words("in at from near across into the")
# With these verbs "it" is the weather, an event just told, or nothing at all.
_IMPERSONAL_VERBS = words(
    "seem appear happen come follow mean mark take turn look feel sound matter help depend remain rain snow"
)


def head_phrase(subject: Tokens) -> Tokens:
    """The subject without what follows a comma or bracket."""
    end = next((i for i, token in enumerate(subject) if token.word in (",", "(", "—", "–")), len(subject))
    return subject[:end]


def is_plural(phrase: Tokens) -> bool:
    end = next((i for i, token in enumerate(phrase) if token.tag in ("IN", "TO")), len(phrase))
    return at(phrase, end - 1).tag == "NNS" or any(token.word == "and" for token in phrase[:end])


def is_bare_name(phrase: Tokens) -> bool:
    return bool(phrase) and all(token.is_name or token.word in NAME_PARTICLES for token in phrase)


def is_title(word: str) -> bool:
    return word.rstrip(".") in TITLES


def refers_back(clause: Clause, earlier: Clause) -> bool:
    """Whether the pronoun that opens `clause`'s subject can only be the subject of `earlier`."""
    pronoun = NOMINATIVE.get(clause.subject[0].word)
    phrase = head_phrase(earlier.subject)
    if not pronoun or not any(token.is_noun for token in phrase):
        return False
    if all(token.enclosed for token in phrase):
        return pronoun == "it" and defines(earlier) and not _is_impersonal(clause, earlier)
    if not earlier.has_definite_subject or any(_is_unsettled(token) for token in phrase):
        return False
    if pronoun == "they":
        return is_plural(phrase) and not _has_rival_group(earlier)
    if is_plural(phrase):
        return False
    if pronoun == "it":
        is_person = any(is_title(token.word) for token in phrase)
        return not (
            is_person
            or _is_attribute(earlier)
            or _is_impersonal(clause, earlier)
            or _has_rival_thing(clause, earlier)
        )
    is_company = phrase[-1].word.rstrip(".") in COMPANY_FORMS
    return is_bare_name(phrase) and not is_company and not _has_rival_person(clause, earlier)


def defines(clause: Clause) -> bool:
    """True of "X is a ...", after which a pronoun goes on about X, whatever else was named."""
    return clause.is_copular and at(clause.complement, 0).word in ("a", "an", "the")


def _is_unsettled(token: Token) -> bool:
    return token.tag in ("PRP", "PRP$") or token.enclosed or token.is_finite or token.word in SUBORDINATORS


def with_referent(clause: Clause, referent: str) -> str:
    """The clause with `referent` in place of the pronoun that opens its subject."""
    pronoun = clause.subject[0]
    rest = clause.text[pronoun.end :]
    if pronoun.word not in ("it", "he", "she", "they"):
        referent = possessive(referent)
    elif clause.verb.start == pronoun.end:
        # "It's opened" is "is" or "has"; after a name, "'s" would read as a possessive.
        full = {"'re": "are", "'ve": "have", "'ll": "will"}.get(clause.verb.word)
        following = at(clause.tokens, clause.verb_index + 1)
        if clause.verb.word == "'s" and (following.word == "been" or not following.tag.startswith("VB")):
            full = "has" if following.word == "been" else "is"
        if not full:
            return clause.text
        rest = f" {full}{clause.text[clause.verb.end :]}"
    return clause.text[: pronoun.start] + referent + rest


def possessive(name: str) -> str:
    return name + ("'" if name.endswith("s") else "'s")


def _is_attribute(earlier: Clause) -> bool:
    """After "Turnout was 54%" or "Norway's capital is Oslo", "it" may be the owner instead."""
    phrase = head_phrase(earlier.subject)
    owner = max((i for i, t in enumerate(phrase) if t.tag == "POS"), default=-1)
    head = next((phrase[i - 1] for i, t in enumerate(phrase) if t.word == "of"), None)
    if (owner >= 0 and not has_name(phrase[owner:])) or (head and not head.is_name):
        return True
    rest = earlier.complement
    is_sized = any(token.tag in ("JJ", "RB") or token.word in ("high", "deep") for token in rest[2:])
    is_amount = has_figure(rest[:2]) and not is_sized
    return is_amount and not has_name(phrase) and (earlier.is_copular or phrase[0].word != "the")


def _is_impersonal(clause: Clause, earlier: Clause) -> bool:
    if clause.subject[0].word == "its":
        return False
    complement = clause.complement
    opens_clause = any(t.word in SUBORDINATORS or t.word == "since" or t.tag == "VB" for t in complement)
    if verb_lemma(clause.main_verb.word) in _IMPERSONAL_VERBS:
        return opens_clause or not has_figure(complement[:2])
    if clause.is_passive:
        return at(complement, 0).word in SUBORDINATORS or verb_lemma(clause.main_verb.word) in TAKES_CLAUSE
    if not clause.is_copular:
        return False
    if has_figure(complement[:2]):
        return opens_clause or any(t.word.rstrip("s") in ("degree", "o'clock", "°") for t in complement)
    describes = earlier.is_copular or earlier.is_passive or not (earlier.is_past or clause.is_past)
    describes = describes and (earlier.is_copular or has_name(earlier.subject))
    is_known_as = at(complement, 0).tag == "DT" or has_name(complement) or defines(earlier)
    return not describes or not is_known_as or (opens_clause and at(complement, 0).word not in ("a", "an"))


def _has_rival_thing(clause: Clause, earlier: Clause) -> bool:
    if is_saying(clause.main_verb):
        return not is_saying(earlier.main_verb)
    if is_saying(earlier.main_verb) or any(t.word == "that" for t in earlier.complement[:1]):
        return True
    rest = earlier.complement
    if earlier.is_copular:
        return False
    acts = not earlier.is_passive
    for index, token in enumerate(rest):
        if token.tag not in ("NN", "NNP") or at(rest, index + 1).is_noun:
            continue
        if is_time(rest, index) or token.word in PERIODS:
            continue
        start = index
        while at(rest, start - 1).tag in ("NN", "NNP", "JJ", "JJS", "POS"):
            start -= 1
        opener = at(rest, start - 1)
        determined = opener.tag in ("DT", "PRP$")
        is_object = acts and start == determined and at(rest, index + 1).word != "and"
        if opener.word in ("a", "an", "its") or (
            is_object and (token.is_name or (determined and earlier.is_past))
        ):
            return True
        if acts and determined and earlier.is_past and (clause.is_passive or not token.is_name):
            return True
    return False


def _has_rival_group(earlier: Clause) -> bool:
    rest = earlier.complement
    return not earlier.is_copular and any(t.tag == "NNS" and t.word[:-1] not in PERIODS for t in rest)


def _has_rival_person(clause: Clause, earlier: Clause) -> bool:
    if defines(earlier) or (is_saying(clause.main_verb) and is_saying(earlier.main_verb)):
        return False
    rest = earlier.complement
    for index, token in enumerate(rest):
        before = at(rest, index - 1)
        if token.word in ("him", "someone") or (not earlier.is_copular and _is_other_person(rest, index)):
            return True
        if token.is_name and not before.is_name and not is_time(rest, index):
            names_place = before.word in _PLACE_PREPOSITIONS or before.word == "," or before.tag == "JJ"
            # "Interested in Tom" names no place.
            governor = at(rest, index - 2) if index > 1 else earlier.main_verb
            names_place = names_place and (before.tag != "IN" or usual_tags().get(governor.word) != "JJ")
            qualifies = at(rest, index + 1).tag in ("NN", "NNS", "JJ")
            is_full_name = at(rest, index + 1).is_name
            if not (names_place or qualifies) and (is_full_name or before.word not in ("of", "to", "for")):
                return True
    return False


def _is_other_person(rest: Tokens, index: int) -> bool:
    kin = words("father mother son daughter brother sister wife husband man woman boy girl child friend")
    token = rest[index]
    return token.word in kin or (is_title(token.word) and at(rest, index - 1).tag in ("DT", "PRP$"))
