"""Exact checks of a claim's numbers and dates against a passage."""

from corrobora.logic.figures.check import FigureCheck, check_figures
from corrobora.logic.figures.findings import Conflict
from corrobora.logic.figures.periods import Period, find_periods
from corrobora.logic.figures.quantities import Quantity, find_quantities

__all__ = [
    "Conflict",
    "FigureCheck",
    "Period",
    "Quantity",
    "check_figures",
    "find_periods",
    "find_quantities",
]
