"""Closed classes of English words."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = words("am is are was were be been being 'm 're")
HAVE = words("has have had having 've")
AUXILIARIES = BE | HAVE | words("do does did")
NEGATIONS = words("not n't never no neither nor none nobody nothing hardly rarely seldom without")
SUBJECT_PRONOUNS = words("i you he she it we they")
CONDITIONS = words("if unless provided providing assuming whether until except")
SUBORDINATORS = CONDITIONS | words(
    "that which who whom whose what when where why how because although though while whereas"
)
QUANTIFIERS = words(
    "a an no none nobody nothing neither either few fewer some many most more less several only any all "
    "each every both half another other others such this that these those there someone something"
)
CONNECTIVES = words(
    "and but yet so however also moreover furthermore additionally meanwhile nevertheless nonetheless "
    "therefore thus indeed still overall instead yes well oh"
)
MONTHS = words(
    "january february march april may june july august september october november december "
    "jan. feb. mar. apr. aug. sep. sept. oct. nov. dec."
)
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
TIME_WORDS = words("yesterday today tomorrow tonight now currently ago later earlier then since")
PERIODS = words("day night morning week weekend month quarter year season decade century summer winter")
TITLES = words(
    "mr mrs ms miss dr prof professor sir dame lord lady president senator sen rep gov governor mayor "
    "minister secretary chancellor judge justice councillor coach captain ceo chairman chairwoman chief "
    "director officer sgt lt col gen rev attorney ambassador spokesman spokeswoman"
)
NAME_PARTICLES = words("de del da di du van von der la le al bin")
SAYING = words(
    "say tell add claim state report announce argue allege insist warn write explain note suggest deny "
    "predict project forecast estimate confirm admit acknowledge testify tweet declare promise conclude ask"
)
"""Verbs of speech, as dictionary forms."""
TAKES_CLAUSE = SAYING | words(
    "think believe know hope fear expect doubt feel suspect assume agree show find reveal indicate mean "
    "prove rule hear learn discover ensure imagine wish seem appear"
)
