"""Split clauses and verb phrases that "and", "but" or a semicolon join."""

from itertools import pairwise

from corrobora.logic.grammar.antecedents import NOMINATIVE, refers_back, with_referent
from corrobora.logic.grammar.clauses import (
    Clause,
    has_figure,
    has_time,
    is_break,
    is_saying,
    is_time,
    is_year,
    mid_sentence,
    parse,
    skip_adverbs,
)
from corrobora.logic.grammar.lexicon import usual_tags, verb_forms, verb_lemma
from corrobora.logic.grammar.tagging import OBJECT_STARTS, Token, Tokens, at
from corrobora.logic.grammar.words import (
    AUXILIARIES,
    BE,
    CONDITIONS,
    CONNECTIVES,
    HAVE,
    NEGATIONS,
    TAKES_CLAUSE,
    words,
)

# A second half with one of these leans on the first, or limits both.
_DEPENDENT = CONDITIONS | words(
    "it them him there this these those another other others same both so too either former latter "
    "respectively such instead when because according thus therefore thereby result"
)


def split_coordination(clause: Clause) -> tuple[str, str] | None:
    tokens = clause.tokens
    for index in range(clause.main_verb_index + 2, len(tokens) - 2):
        joint = tokens[index]
        contrasts = joint.word in ("while", "whereas") and tokens[index - 1].word == ","
        if joint.enclosed or not (
            contrasts or joint.word in ("and", "but", ";") or _lists_verbs(tokens, index)
        ):
            continue
        marked = joint.word == ";" or tokens[index - 1].word == ","
        left = parse(clause.text[: joint.start].rstrip(" ,"))
        if not left or not _is_complete(left):
            continue
        rest = tokens[index + 1 :]
        second = _verb_phrase(left, rest, clause.quote(rest), joint) or _clause(
            left, clause.quote(rest), marked
        )
        if second and (right := parse(second)) and _is_independent(left, right):
            framed = _with_front(left, right)
            return (left.text, framed) if framed else None
    return None


def _lists_verbs(tokens: Tokens, index: int) -> bool:
    """Whether this is the first comma of "opened in 2011, cost $5m and employs 40"."""
    if not is_break(tokens, index) or not tokens[index + 1].is_finite:
        return False
    return any(t.word == "and" and at(tokens, i + 1).is_finite for i, t in enumerate(tokens) if i > index)


def _is_complete(left: Clause) -> bool:
    rest = left.complement
    if not rest or not left.is_simple:
        return False
    if verb_lemma(left.main_verb.word) in TAKES_CLAUSE and not (left.is_passive and rest[0].tag == "IN"):
        return False
    # "Looked at and rejected the plan" shares its object; "not only" awaits its other half.
    dangles = rest[-1].tag in ("IN", "TO", "DT", "CC", "POS", "PRP$")
    return not dangles and not any(t.word in ("both", "either", "neither", "only") for t in left.tokens)


def _verb_phrase(left: Clause, rest: Tokens, text: str, joint: Token) -> str | None:
    index = skip_adverbs(rest, 0)
    verb, after = at(rest, index), at(rest, index + 1)
    if not after.word or not left.has_definite_subject or left.subject[-1].word == ",":
        return None
    helpers = _shared_helpers(left, verb, after)
    if helpers is None:
        return None
    has_own_tense = verb.word in AUXILIARIES or verb.tag in ("MD", "VBZ")
    negated = any(token.word in NEGATIONS for token in left.tokens[left.subject_end :])
    if negated and (helpers or not (has_own_tense or joint.word == "but")):
        return None
    # An adverb such as "allegedly" may govern both verbs.
    before_verb = left.tokens[left.subject_end : left.main_verb_index]
    if any(token.word.endswith("ly") or token.word in ("once", "often") for token in before_verb):
        return None
    return " ".join(filter(None, (left.quote(left.subject), helpers, text)))


def _shared_helpers(left: Clause, verb: Token, after: Token) -> str | None:
    """The auxiliaries that a second verb borrows: none if it is finite, None if that is unclear."""
    forms, usual = verb_forms(verb.word), usual_tags().get(verb.word)
    helpers = left.quote(left.tokens[left.verb_index : left.main_verb_index])
    if verb.word in AUXILIARIES or verb.tag == "MD":
        return "" if verb.is_finite else None
    if any(token.tag in ("VB", "VBN", "VBG") for token in left.complement) and verb.tag != "VBZ":
        return "" if verb.tag == "VBD" and "VBN" not in forms else None
    if verb.tag == "VBN":
        borrows = left.is_passive or (left.verb.word in HAVE and left.main_verb.tag == "VBN")
        return helpers if borrows else None
    if verb.tag == "VB":
        return helpers if left.verb.tag == "MD" and left.main_verb.word != "be" else None
    if verb.tag == "VBD" and "VBN" in forms:
        has_object = after.tag in OBJECT_STARTS
        if left.is_passive or left.verb.word in BE or not left.is_past:
            # "Was convicted and fined $500" must not become "fined $500".
            mostly_active = usual == "VBD" or verb.word == verb_lemma(verb.word)
            if mostly_active:
                return "" if has_object or after.word in ("in", "on", "as") else None
            # Things are "built and renovated"; people are "elected" and then "retire".
            is_thing = left.subject[0].word == "the" and left.is_past and left.is_passive
            return helpers if is_thing and after.word in ("in", "on") else None
        is_adjective = left.complement[-1].tag == "JJ" or (
            usual != "VBD" and after.tag in ("NN", "NNS", "JJ")
        )
        return None if is_adjective else ""
    if verb.tag == "NNS" and "VBZ" in forms and left.verb.word == "is":
        # In "is 40 km long and flows into the sea", no noun precedes for "flows" to pair with.
        return "" if left.complement[-1].tag in ("JJ", "RB") and after.word != "of" else None
    if verb.tag == "VBP" and left.verb.tag != "VBP":
        return None
    could_be_noun = verb.tag != "VBD" and after.word == "of"
    return "" if verb.is_finite and not could_be_noun else None


def _clause(left: Clause, text: str, marked: bool) -> str | None:
    right = parse(text)
    if not right or not right.complement or not right.has_definite_subject:
        return None
    if any(t.word in (",", "and", "before", "after") or t.tag == "PRP" for t in right.subject[1:]):
        return None
    if right.subject[0].word in NOMINATIVE:
        subject = mid_sentence(left.quote(left.subject))
        same = left.quote(left.subject).lower() == right.quote(right.subject)
        return text if same else with_referent(right, subject) if refers_back(right, left) else None
    # "The shortest is..." borrows its noun, and "certificate programs" has no verb.
    is_guessed = not usual_tags().get(right.verb.word, "").startswith(("VB", "MD"))
    takes_figure = right.complement[0].tag == "CD"
    if not any(token.is_noun for token in right.subject) or (is_guessed and not takes_figure):
        return None
    # In "bought a mill and a farm built in 1900", the second verb is a participle.
    if "VBN" in verb_forms(right.verb.word) and usual_tags().get(right.verb.word) != "VBD":
        return None
    if not marked and any(token.word in NEGATIONS for token in left.tokens):
        return None
    # In "to build solar and wind farms is dear", "and" joins two adjectives.
    has_verb = any(token.tag in ("VB", "VBG") for token in left.complement)
    if not marked and (has_verb or (left.complement[-1].tag == "JJ" and not left.is_copular)):
        return None
    both_measure = has_figure(left.complement) and has_figure(right.complement)
    ends_in_noun = left.complement[-1].is_noun and not is_time(left.complement, len(left.complement) - 1)
    return text if marked or both_measure or not ends_in_noun else None


def _is_independent(left: Clause, right: Clause) -> bool:
    if any(token.word in _DEPENDENT for token in right.tokens[right.subject_end :] if not token.enclosed):
        return False
    if any(a.word == "that" and b.tag == "NN" for a, b in pairwise(right.tokens)):
        return False
    if any(is_saying(token) and token.is_finite for token in right.complement):
        return False
    if right.main_verb.word in AUXILIARIES and all(token.tag == "RB" for token in right.complement):
        return False
    # "Brede has 4,000" borrows its noun from "Velden has 900 residents".
    last = right.tokens[-1]
    if (
        last.word[-1].isdigit()
        and last.word[0].isdigit()
        and not is_year(last)
        and has_figure(left.complement)
    ):
        return False
    # In "sales rose 5% and profits fell 3% in 2020", one date serves both figures.
    first, second = left.tokens[left.subject_start :], right.tokens
    if left.is_past != right.is_past or has_time(first) == has_time(second):
        return True
    dated, undated = (first, second) if has_time(first) else (second, first)
    same_subject = left.quote(left.subject).lower() == right.quote(right.subject).lower()
    return same_subject and not (has_figure(undated) and (has_figure(dated) or dated is second))


def _with_front(left: Clause, right: Clause) -> str | None:
    """The second half under the first half's opening time, place or condition."""
    front = [token for token in left.front if token.word not in CONNECTIVES and token.word != ","]
    if not front:
        return right.text
    if has_time(front) and has_time(right.tokens):
        only_time = all(t.tag in ("IN", "JJ") or is_time(front, i) for i, t in enumerate(front))
        dated_anew = any(t.tag == "CD" and is_time(right.tokens, i) for i, t in enumerate(right.tokens))
        return right.text if only_time and dated_anew else None
    comes_later = any(token.word in ("later", "subsequently", "eventually") for token in right.tokens)
    if right.front or comes_later or left.is_past != right.is_past:
        return None
    return left.text[: left.subject[0].start] + right.text
