import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.grammar import split_facts

SPLITS = """
The dam opened in 2011 and cost $5m.
The dam opened in 2011.
The dam cost $5m.

The bridge is 300 metres long; the tunnel is 2 km long.
The bridge is 300 metres long.
The tunnel is 2 km long.

The dam opened in 2011, and it cost $5m.
The dam opened in 2011.
The dam cost $5m.

The mill opened in 1990, closed in 2005 and reopened in 2010.
The mill opened in 1990.
The mill closed in 2005.
The mill reopened in 2010.

In 2020, Acme hired 40 people and opened a mill.
In 2020, Acme hired 40 people.
In 2020, Acme opened a mill.

In 2011, Acme opened a mill and joined the exchange in 2015.
In 2011, Acme opened a mill.
Acme joined the exchange in 2015.

If the pass closes, the ferry runs twice a day and carries lorries.
If the pass closes, the ferry runs twice a day.
If the pass closes, the ferry carries lorries.

The hall was built in 1950 and renovated in 1999.
The hall was built in 1950.
The hall was renovated in 1999.

The ferry did not sail on Monday but returned on Friday.
The ferry did not sail on Monday.
The ferry returned on Friday.

The mill closed in May, and the port opened in June, the mayor said.
The mill closed in May, the mayor said.
The port opened in June, the mayor said.

Police said that the road was wet and that the car was stolen.
Police said that the road was wet.
Police said that the car was stolen.

The Orla dam, which opened in 2011, supplies 40,000 homes.
The Orla dam opened in 2011.
The Orla dam supplies 40,000 homes.

The ferry sails to Skarn, which has 900 residents.
The ferry sails to Skarn.
Skarn has 900 residents.

Ida Marsh, a Danish chemist, won the prize in 1903.
Ida Marsh was a Danish chemist.
Ida Marsh won the prize in 1903.

Founded in 1990, Acme employs 40 people.
Acme was founded in 1990.
Acme employs 40 people.
"""

WHOLE = """
Ann Lee and Tom Roe married in 2011.
The town has a school, a church and two shops.
Acme designed and built the bridge.
He was convicted and fined $500.
He was arrested in May and charged with fraud.
Sales rose 5% and profits fell 3% in 2020.
Acme hired 40 people in 2020 and fired 10 managers.
Velden has 31,000 residents and Brede has 4,000.
40% of voters are women and own a car.
No ferry left the port and reached Skarn.
The mayor did not sign the deal and pay the fee.
The mayor allegedly took the money and left the country.
The minister denied that the mill closed in May and the port opened in June.
Police said the man fled the scene and called for witnesses.
The report shows Lee and Roe married in 2011.
The mill closes at noon and the port shuts at one if it snows.
Acme bought the mill and closed it in 2011.
The firm sells cars made in Japan and shipped to Europe.
The energy used to build solar and wind farms is greater than their output.
Compared with 2019, Acme sold fewer anvils.
The capital of Norland, which has 5 million people, lies on the coast.
The council moved to Skarn, which angered residents.
Tom Roe met Ian Fox, and he paid the bill.
"The mill closed in May and the port opened in June," she said.
Did the dam open in 2011 and cost $5m?
"""


@pytest.mark.parametrize("case", SPLITS.strip().split("\n\n"))
def test_each_part_keeps_its_meaning(case):
    sentence, *parts = case.splitlines()
    assert split_facts(sentence) == parts


@pytest.mark.parametrize("sentence", WHOLE.strip().splitlines())
def test_a_sentence_with_no_safe_split_stays_whole(sentence):
    assert split_facts(sentence) == [sentence]


PIECES = [
    *("The dam", "Acme", "Ann Lee", "it", "opened", "was built", "has", "cost", "said", "will close", "not"),
    *("in 2011", "$5m", "40 mills", "a port", "and", "and", "but", "that", "which", "who", "Founded"),
    *(",", ",", ";", '"', "(", ")", "'s", "."),
]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.text(max_size=40))
def test_splitting_never_loses_or_invents_a_number(sentence):
    parts = split_facts(sentence)
    assert set(re.findall(r"\d+", " ".join(parts))) == set(re.findall(r"\d+", sentence))
