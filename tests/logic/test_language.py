import subprocess
import sys

import pytest

from corrobora.logic.language import is_english


@pytest.mark.parametrize(
    "text",
    [
        "Velden has 870,000 residents.",
        "TNF-α upregulates IL-6 via NF-κB.",
        "Escherichia coli ferments lactose.",
        "Charles de Gaulle led France.",
        "Rio de Janeiro is in Brazil.",
        "Москва is Russia's capital.",
        "GDP per capita: $40,000.",
        "54%",
        "",
    ],
)
def test_names_jargon_and_figures_are_not_foreign(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    [
        "El puente mide 300 metros.",
        "Die Stadt hat 900 Einwohner.",
        "La Terre est plate.",
        "Zapora została otwarta w 2011 roku.",
        "Москва — столица России.",
        "北京是中国的首都。",
        "Apple发布了iPhone 15。",
    ],
)
def test_short_foreign_sentences_are_caught(text):
    assert not is_english(text)


def test_plain_english_loads_no_language_model():
    code = (
        "import sys; from corrobora.logic.language import is_english;"
        "print(is_english('Velden has 900 residents.'), {'py3langid', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True set()\n"
