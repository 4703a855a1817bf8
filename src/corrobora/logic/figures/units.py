"""Units and currencies: the words for them, and conversion."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from corrobora.logic.figures.words import any_of


@dataclass(frozen=True)
class Unit:
    dimension: str  # only units of one dimension can be compared; each currency is its own
    name: str = ""  # pint's name, where the dimension has several units
    size: Fraction = Fraction(1)  # how many of `name` it holds


COUNT = Unit("count")
RANK = Unit("rank")
PERCENT = Unit("percent")
POINTS = Unit("points")
TIMES = Unit("times")
YEAR = Unit("time", "year")
MONTH = Unit("time", "month")
DAY = Unit("time", "day")

# Spellings by pint's name. "~" is an optional plural "s"; a spelling listed twice has two readings.
_MEASURES = {
    "length": {
        "nanometer": "nm,nanometre~",
        "micrometer": "µm,μm,micron~,micrometre~",
        "millimeter": "mm,millimetre~",
        "centimeter": "cm,centimetre~",
        "meter": "m,metre~",
        "kilometer": "km~,kilometre~",
        "inch": "inch,inches,in.",
        "foot": "ft,foot,feet",
        "yard": "yd~,yard~",
        "mile": "mi,mile~",
        "nautical_mile": "nmi,nautical mile~",
        "light_year": "light year~",
    },
    "area": {
        "meter**2": "m2,m²,sq m,square metre~",
        "kilometer**2": "km2,km²,sq km,square km,square kilometre~",
        "foot**2": "sq ft,square foot,square feet",
        "mile**2": "sq mi,square mile~",
        "hectare": "ha,hectare~",
        "acre": "acre~",
    },
    "volume": {
        "milliliter": "ml,cc,millilitre~",
        "liter": "l,litre~",
        "meter**3": "m3,m³,cubic metre~",
        "foot**3": "cu ft,cubic foot,cubic feet",
        "gallon": "gallon~",
        "imperial_gallon": "gallon~",
        "pint": "pint~",
        "imperial_pint": "pint~",
        "oil_barrel": "barrel~",
    },
    "mass": {
        "microgram": "µg,μg,mcg,microgram~",
        "milligram": "mg,milligram~",
        "gram": "g,gram~,gramme~",
        "kilogram": "kg~,kilo~,kilogram~",
        "metric_ton": "tonne~,metric ton~,ton~",
        "short_ton": "short ton~,ton~",
        "long_ton": "long ton~,ton~",
        "ounce": "oz,ounce~",
        "pound": "lb~,pound~",
    },
    "time": {
        "millisecond": "ms,millisecond~",
        "second": "sec~,second~",
        "minute": "min~,minute~",
        "hour": "h,hr~,hour~",
        "day": "day~",
        "week": "week~",
        "fortnight": "fortnight~",
        "month": "month~",
        "year": "yr~,year~",
        "century": "century,centuries",
    },
    "speed": {
        "kilometer/hour": "km/h,kph,kmh,km per hour,kilometre~ per hour,kilometre~ an hour",
        "mile/hour": "mph,mile~ per hour,mile~ an hour",
        "meter/second": "m/s,metre~ per second",
        "knot": "knot~",
    },
    "temperature": {
        "degC": "°c,° c,ºc,℃,c,celsius,degree~ c,degree~ celsius,degree~ centigrade,degree~,°",
        "degF": "°f,° f,ºf,℉,f,fahrenheit,degree~ f,degree~ fahrenheit,degree~,°",
        "kelvin": "kelvin~",
    },
    "power": {
        "watt": "w,watt~",
        "kilowatt": "kw,kilowatt~",
        "megawatt": "mw,megawatt~",
        "gigawatt": "gw,gigawatt~",
        "horsepower": "hp,horsepower",
    },
    "energy": {
        "kWh": "kwh,kilowatt hour~",
        "MWh": "mwh,megawatt hour~",
        "GWh": "gwh,gigawatt hour~",
        "TWh": "twh,terawatt hour~",
    },
    "data": {
        "kilobyte": "kb,kilobyte~",
        "megabyte": "mb,megabyte~",
        "gigabyte": "gb,gigabyte~",
        "terabyte": "tb,terabyte~",
    },
}
_DOLLAR, _POUND = Unit("money $"), Unit("money £")
_OTHERS = {
    PERCENT: "%,percent,per cent,pct,pc",
    POINTS: "percentage point~,percent point~,% point~,pp,point~",
    Unit("points", size=Fraction(1, 100)): "basis point~,bps",
    TIMES: "times,fold,x,×",
    COUNT: "point~,times",
    Unit("count", size=Fraction(10**6)): "m",
    Unit("time", "year", Fraction(10)): "decade~",  # pint's decade is a logarithmic unit
    Unit("year BC"): "bc,bce,b.c.",
    _DOLLAR: "$,us$,usd,dollar~,us dollar~,u.s. dollar~",
    Unit("money $", size=Fraction(1, 100)): "cent~",
    _POUND: "£,gbp,pound~,pound~ sterling",
    Unit("money £", size=Fraction(1, 100)): "p,pence",
    Unit("money €"): "€,eur,euro~",
    Unit("money yen"): "¥,jpy,yen",
    Unit("money yuan"): "¥,cny,rmb,yuan",
    Unit("money ₹"): "₹,inr,rs,rs.,rupee~",
    Unit("money A$"): "a$,au$,aud,australian dollar~",
    Unit("money C$"): "c$,ca$,cad,canadian dollar~",
    Unit("money NZ$"): "nz$,nzd,new zealand dollar~",
    Unit("money HK$"): "hk$,hkd,hong kong dollar~",
    Unit("money franc"): "chf,franc~,swiss franc~",
    Unit("money crown"): "crown~,krona,kronor,krone,kroner",
    Unit("money peso"): "peso~",
    Unit("money rouble"): "rouble~,ruble~",
}


def _readings() -> dict[str, tuple[Unit, ...]]:
    measures = {Unit(kind, name): words for kind, units in _MEASURES.items() for name, words in units.items()}
    readings: dict[str, tuple[Unit, ...]] = {}
    for unit, words in (measures | _OTHERS).items():
        for word in words.split(","):
            for form in {word.replace("~", ""), word.replace("~", "s")}:
                for spelling in {form, form.replace("metre", "meter").replace("litre", "liter")}:
                    readings[spelling] = (*readings.get(spelling, ()), unit)
    return readings


READINGS = _readings()
_AFTER = re.compile(rf"[ \u00a0-]?({any_of(READINGS).replace(chr(92) + ' ', '[ -]')})(?!\w)")
_BEFORE = re.compile(r"((?:\b[A-Z]{1,2})?\$|[£€¥₹]|\b(?:[A-Z]{3}|Rs\.?)) ?$")


def unit_after(text: str, position: int) -> tuple[tuple[Unit, ...], int]:
    """Every reading of the unit that follows `position`, and where it ends."""
    match = _AFTER.match(text[position : position + 30].lower())
    if not match:
        return (), position
    return READINGS[match[1].replace("-", " ")], position + match.end()


def currency_before(text: str, position: int) -> tuple[tuple[Unit, ...], int]:
    """Every reading of the currency sign that precedes `position`, and where it starts."""
    if match := _BEFORE.search(text, max(0, position - 5), position):
        sign = match[1].lower()
        readings = READINGS.get(sign, (Unit(f"money {sign}"),) if "$" in sign else ())
        if readings and readings[0].dimension.startswith("money"):
            return readings, match.start()
    return (), position


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry(non_int_type=Fraction)


@cache
def conversion(source: Unit, target: Unit) -> tuple[Fraction, Fraction]:
    """The factor and offset that turn `source` into `target`, a unit of the same dimension."""
    factor = source.size / target.size
    if source.name == target.name:
        return factor, Fraction(0)
    zero, one = (
        Fraction(_registry().Quantity(Fraction(n), source.name).to(target.name).magnitude) for n in (0, 1)
    )
    return factor * (one - zero), zero
