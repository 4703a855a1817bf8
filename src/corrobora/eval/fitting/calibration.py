"""Fit the probability that a verdict is right: logistic regression whose weights have the expected signs."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from corrobora.logic.predicates import Signal, Signals
from corrobora.logic.rules import Calibration
from corrobora.results import Stance

_SHRINKAGE = 3.0
# Every other signal speaks for the stance. Left free, a few hundred claims give signs that mislead.
AGAINST = {
    Stance.SUPPORTS: {
        Signal.CONTRADICTION,
        Signal.DENIAL,
        Signal.EXCLUSION,
        Signal.OTHER_FIGURE,
        Signal.OTHER_NAME,
    },
    Stance.REFUTES: {Signal.ENTAILMENT, Signal.FIGURES, Signal.LLM},
    Stance.NEUTRAL: set(Signal),
}


def calibrate(outcomes: Sequence[tuple[Signals, bool]], stance: Stance) -> Calibration:
    used = [signal for signal in Signal if any(signal in signals for signals, _ in outcomes)]
    known = np.array([[signals.get(signal, np.nan) for signal in used] for signals, _ in outcomes])
    known = known.reshape(len(outcomes), len(used))
    mean, spread = np.nanmean(known, axis=0), np.nanstd(known, axis=0) + 0.1
    features = np.hstack([np.nan_to_num((known - mean) / spread), np.ones((len(known), 1))])
    # An average case of each outcome keeps the answer short of certainty when there was no miss.
    features = np.vstack([features, np.tile([*[0] * len(used), 1], (2, 1))])
    right = np.array([*(is_right for _, is_right in outcomes), True, False])
    shrinkage = np.array([*[_SHRINKAGE] * len(used), 0])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = features @ weights
        total = (np.logaddexp(0, logits) - right * logits).sum() + shrinkage @ weights**2 / 2
        return total, features.T @ (expit(logits) - right) + shrinkage * weights

    signs = [(None, 0) if signal in AGAINST[stance] else (0, None) for signal in used]
    weights = minimize(loss, np.zeros(len(used) + 1), jac=True, bounds=[*signs, (None, None)]).x
    slopes = weights[:-1] / spread

    def by_signal(values: np.ndarray) -> dict[Signal, float]:
        return {
            signal: round(value, 3)
            for signal, value, slope in zip(used, values.tolist(), slopes, strict=True)
            if slope
        }

    bias = round(float(weights[-1] - slopes @ mean), 3)
    return Calibration(bias=bias, weights=by_signal(slopes), absent=by_signal(slopes * mean))
