import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corrobora.logic.arithmetic.reading import read_sums


def outcomes(text):
    return {one.sum.holds for one in read_sums(text).stated}


@pytest.mark.parametrize(
    ("wording", "right", "wrong"),
    [
        ("Sales rose {}, from 80 to 100.", "25%", "50%"),
        ("Sales rose {}, from 80 to 100.", "about a quarter", "20%"),
        ("Sales {} 25% from 80 to 100.", "rose", "fell"),
        ("Arrests rose {} to 100 from 80.", "25 percent", "35 percent"),
        ("Revenue fell by {}, from $5 million in 2019 to $4 million in 2020.", "20%", "60%"),
        ("The budget grew {}, from $2 million to $2.5 million.", "25%", "40%"),
        ("The fare went from £4 to £5, a rise of {}.", "25%", "20%"),
        ("Visits climbed from 1,200 in 2021 to 1,500 in 2022, a {} increase.", "25%", "40%"),
        ("The town had 150 burglaries last year, up {} from 120 a year earlier.", "25%", "35%"),
        ("There was a {} drop in cases, from 400 to 300.", "25%", "33%"),
        ("The council cut its staff by {}, from 400 to 300.", "25%", "33%"),
        ("Unemployment rose by {}, from 4% to 6%.", "two percentage points", "five percentage points"),
        ("Unemployment rose {}, from 4.0% to 6.0%.", "2%", "20%"),
        ("Membership rose by {}, from 82 to 104.", "22", "32"),
        ("Complaints doubled, from 40 to {}.", "83", "60"),
        ("Complaints more than doubled, from 40 to {}.", "140", "55"),
        ("In all, 30 of the 120 members, or {}, voted against.", "25%", "40%"),
        ("Only 18 out of 60 schools ({}) passed.", "30%", "45%"),
        ("Some {} of pupils (45 of 150) walk.", "30%", "55%"),
        ("In the trial 12 ({}) of 48 patients recovered.", "25%", "35%"),
        ("The city spent $3 million of its $12 million budget, or {}, on roads.", "25%", "45%"),
        ("One in four adults ({}) smokes.", "23%", "40%"),
        ("The fire injured {} people: 20 men, 15 women and 10 children.", "45", "50"),
        ("The {} staff (20 nurses, 15 doctors and 10 porters) struck.", "45", "55"),
        (
            "The plan costs {}: $4 million for roads, $3 million for schools and $2 million for parks.",
            "$9 million",
            "$12 million",
        ),
        ("Police seized 12 cars, 7 vans and 3 buses, a total of {} vehicles.", "22", "25"),
        ("The road is 10 miles ({}) long.", "16 km", "25 km"),
        ("It weighs 5 kg, or {}.", "11 pounds", "15 pounds"),
        ("It reached 30°C ({}).", "86°F", "96°F"),
        ("The planet has warmed by 2°C ({}).", "3.6°F", "6°F"),
        ("Of the 200 people surveyed, 50 ({}) said yes.", "25%", "40%"),
        ("Fees rose from $80 to $100, a {} increase on last year.", "25%", "20%"),
        ("Roth, born in 1950, was {} when she died in 2020.", "70", "80"),
        ("It opened on {}, 5 May 2020.", "Tuesday", "Monday"),
        ("July 4, 1976 was a {}.", "Sunday", "Friday"),
        ("She was mayor for {} years, from 1990 to 2000.", "ten", "15"),
        ("She was mayor for {} years, from 1990 to 2000.", "11", "eight"),
        ("The mill opened in 1950 and closed {} years later, in 1982.", "32", "40"),
        ("He was born on 5 May 1920 and died on 1 March 1990, aged {}.", "69", "70"),
        ("Born in Selm in 1920, she died in 1990 at the age of {}.", "69", "75"),
    ],
)
def test_a_sum_holds_or_fails_by_its_figures(wording, right, wrong):
    assert outcomes(wording.format(right)) == {True}
    assert outcomes(wording.format(wrong)) == {False}


@pytest.mark.parametrize(
    "text",
    [
        "Sales rose 25%, from $2 million to $3 million.",
        "Sales rose more than 20%, from 80 to 100.",
        "Sales rose 10% in real terms, from 80 to 100.",
        "Sales rose 5% a year, from 80 to 100.",
        "Sales rose 5% from 2019 to 2020.",
        "Yields rose 5% from 20°C to 30°C.",
        "Drag increases 44% from 50 mph to 60 mph.",
        "Profit rose 10%, from 80 shops to 100 million euros.",
        "Prices rose 5% and output went from 80 to 100.",
        "Sales did not rise 50%, from 80 to 100.",
        "He wrongly said that sales rose 50%, from 80 to 100.",
        "The party won 45 of 60 seats (40% of the vote).",
        "The fire injured 50 people, including 20 men, 15 women and 10 children.",
        "The fire injured 50 people: 20 men, 15 women and 10 children, among others.",
        "The fire injured 46 people: 20 men, 15 women, 10 children and a baby.",
        "The fire injured about 50 people: 20 men, 15 women and 12 children.",
        "Three districts had cases: 2 in Selm, 1 in Hale and 2 in Kesh.",
        "The plan costs $10 million: $4 million for roads, $3 million for schools and $2 million for parks.",
        "They work five days (40 hours).",
        "She weighs 11 st 4 lb (72 kg).",
        "The limit is 12 miles (22 km).",
        "It fell to 20 degrees below zero, or –20°C (–4°F).",
        "It opened on Monday, 5 May.",
        "It opened on 29 February 2024.",
        "It stayed around 30 °C (90 °F).",
        "Side effects were seen in 63% to 86% (371 of 490 patients).",
        "The fair runs from Friday to Sunday, 1-3 May 2020.",
        "Shakespeare died on Tuesday, 23 April 1616.",
        "He spent 3 years between 1990 and 2000 abroad.",
        "She was born in 1950 to a father who died in 1960, aged 45.",
    ],
)
def test_sums_that_may_be_right_are_never_called_wrong(text):
    assert outcomes(text) <= {True}


def test_a_day_that_the_month_lacks_is_wrong():
    assert outcomes("It opened on 29 February 2023.") == outcomes("It shut on April 31, 2024.") == {False}


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(10**6, 9 * 10**8), st.integers(10**6, 9 * 10**8), st.integers(0, 2), st.integers(0, 1))
def test_an_honestly_rounded_change_is_never_wrong(old, new, places, percent_places):
    size = f"{'rose' if new > old else 'fell'} {100 * abs(new - old) / old:,.{percent_places}f}%"
    text = f"Sales {size}, from ${old / 10**6:.{places}f} million to ${new / 10**6:.{places}f} million."
    assert outcomes(text) == {True}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            "The Orla dam cost $40 million. It took years.\n\nThe Orla dam cost $55 million.",
            ("$40 million", "$55 million"),
        ),
        (
            "# Bridge opens\n\nThe bridge is 300 metres long. It is grey. The bridge is 450 metres long.",
            ("300 metres", "450 metres"),
        ),
        ("The Orla dam opened in 2011. It is grey. The Orla dam opened in 2014.", ("2011", "2014")),
    ],
)
def test_one_thing_with_two_values_is_found(text, values):
    assert [repeat.values for repeat in read_sums(text).repeats] == [values]


@pytest.mark.parametrize(
    "text",
    [
        "## Selm\n\nThe turnout was 54%.\n\n## Hale\n\nThe turnout was 61%.",
        "The turnout rose. Selm voted early. The turnout was 54%. Hale voted late. The turnout was 61%.",
        "The Orla dam cost $40 million. The Skarn dam cost $55 million.",
        "The Orla mill employed 40 people in 2019. The Orla mill employed 90 people in 2021.",
        "The Orla mill employed 40 people. In 2021 it grew. The Orla mill employed 90 people.",
        "The Orla mill employed 40 people. The Orla mill employs 90 people.",
        "The Orla dam cost $40 million, Roth said. The Orla dam cost $55 million, Lind said.",
        "Roth said so. The Orla dam cost $40 million.\n\nLind said no. The Orla dam cost $55 million.",
        "The Orla dam cost about $40 million. It is grey. The Orla dam cost $41.2 million.",
        "We met the men. They were tall. The average age was 40. We met women. The average age was 45.",
        "The bridge cost $4 million. A second bridge followed. The bridge cost $6 million.",
        "Roth scored 12 points. Roth scored 20 points. Roth scored 7 points.",
    ],
)
def test_values_of_different_things_are_no_dispute(text):
    assert read_sums(text).repeats == []
