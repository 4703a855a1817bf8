"""TELLER's decision layer: soft ANDs under a soft OR, annealed into logic and pruned into rules.

Simplified in two ways: each stance has a layer of its own, and each AND keeps one fixed predicate,
so that no rule can rest on a passage that says nothing of the claim.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
import torch

_UNITS_AN_ANCHOR = 2
_STEPS = 300
_ANNEALED_AT = 150
_RESTARTS = 6
_SPARSITY = 2e-3
_KEPT_WEIGHT = 0.3
_LITERAL_WORTH = 2.0
"""A literal stays only if it gains this many right verdicts."""

Conjunction = dict[int, bool]
"""By a predicate's column, the answer that it must have."""


@dataclass(frozen=True)
class Table:
    truths: np.ndarray
    """A row for each reading and a column for each predicate, from -1 to 1."""
    claims: np.ndarray
    """The number of each reading's claim. A claim gets the stance if any of its readings does."""
    gains: np.ndarray
    """For each claim, what giving it the stance gains; negative when that is wrong."""

    def gain(self, rules: Sequence[Conjunction]) -> float:
        fired = np.zeros(len(self.truths), dtype=bool)
        for rule in rules:
            fired |= ((self.truths[:, list(rule)] > 0) == list(rule.values())).all(axis=1)
        return float(self.gains[np.unique(self.claims[fired])].sum()) - _LITERAL_WORTH * sum(map(len, rules))


def soft_and(truths: torch.Tensor, weights: torch.Tensor, delta: float) -> torch.Tensor:
    """Rows by units. At `delta` 1 it is positive only when every weighted input is; -`delta` makes an OR."""
    terms = truths[:, None, :] * weights
    return terms.sum(-1) + delta * (terms.abs().amax(-1) - terms.abs().sum(-1))


def learn(table: Table, anchors: Sequence[int]) -> list[Conjunction]:
    """The best of several seeded runs, and of all their rules pruned together."""
    runs = [_prune(table, _train(table, anchors, seed), anchors) for seed in range(_RESTARTS)]
    pooled = _prune(table, [rule for run in runs for rule in run], anchors)
    return max((_refine(table, rules, anchors) for rules in (*runs, pooled)), key=table.gain)


def _train(table: Table, anchors: Sequence[int], seed: int) -> list[Conjunction]:
    truths, claims = torch.tensor(table.truths, dtype=torch.float32), torch.tensor(table.claims)
    gains = torch.tensor(table.gains, dtype=torch.float32)
    columns = torch.tensor(anchors).repeat(_UNITS_AN_ANCHOR)
    anchored = torch.nn.functional.one_hot(columns, truths.shape[1]).bool()
    generator = torch.Generator().manual_seed(seed)
    ands = (0.3 * torch.randn(anchored.shape, generator=generator)).requires_grad_()
    ors = torch.ones(1, len(columns), requires_grad=True)
    optimiser = torch.optim.Adam([ands, ors], lr=0.03)
    for step in range(_STEPS):
        delta = min(1.0, 0.1 * 10 ** (step / _ANNEALED_AT))
        units = soft_and(truths, ands.masked_fill(anchored, 3.0), delta).tanh()
        readings = soft_and(units, ors.abs(), -delta)[:, 0]
        logits = torch.full_like(gains, -20).scatter_reduce(0, claims, readings, "amax")
        losses = gains.abs() * torch.nn.functional.softplus(-gains.sign() * logits)
        optimiser.zero_grad()
        (losses[claims.unique()].mean() + _SPARSITY * ands.abs().sum() / len(anchors)).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    return [
        {column: weight > 0 for column, weight in enumerate(unit) if abs(weight) > _KEPT_WEIGHT}
        for unit in ands.detach().masked_fill(anchored, 3.0).tolist()
    ]


def _prune(table: Table, rules: list[Conjunction], anchors: Sequence[int]) -> list[Conjunction]:
    """Drop whichever rule or literal is missed least, for as long as nothing is lost."""
    while rules:
        trials = []
        for place, rule in enumerate(rules):
            others = rules[:place] + rules[place + 1 :]
            shorter = ({key: rule[key] for key in rule if key != dropped} for dropped in rule)
            trials.append(others)
            trials += [[*others, one] for one in shorter if any(one.get(anchor) for anchor in anchors)]
        best = max(trials, key=table.gain)
        if table.gain(best) < table.gain(rules):
            break
        rules = best
    return rules


def _refine(table: Table, rules: list[Conjunction], anchors: Sequence[int]) -> list[Conjunction]:
    """Rounding the weights loses some of what they learned: add literals and short rules while that gains."""
    literals = [{column: answer} for column in range(table.truths.shape[1]) for answer in (True, False)]
    while True:
        narrowed = [
            [*rules[:place], *rules[place + 1 :], literal | rule]
            for place, rule in enumerate(rules)
            for literal in literals
        ]
        added = [
            [*rules, first | second | {anchor: True}]
            for anchor in anchors
            for first, second in combinations_with_replacement(literals, 2)
        ]
        best = _prune(table, max([*narrowed, *added], key=table.gain), anchors)
        if table.gain(best) <= table.gain(rules):
            return rules
        rules = best
