"""TELLER's decision layer: soft ANDs under a soft OR, annealed into logic and pruned into rules.

Simplified in three ways. Each stance has a layer of its own. Its inputs come turned so that "yes"
speaks for the stance, and are never negated, which keeps a rule from demanding weaker evidence.
And each AND keeps one anchor, so that no rule rests on a passage that says nothing of the claim.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

_UNITS_AN_ANCHOR = 2
_STEPS = 300
_ANNEALED_AT = 150
_RESTARTS = 6
_SPARSITY = 2e-3
_ANCHOR_WEIGHT = 3.0
_KEPT_WEIGHT = 0.3
_LITERAL_WORTH = 2.0
"""A literal stays only if it gains this many right verdicts."""

Conjunction = frozenset[int]
"""The columns that must all be yes."""


@dataclass(frozen=True)
class Table:
    truths: np.ndarray
    """A row for each reading and a column for each predicate, from -1 to 1."""
    claims: np.ndarray
    """The number of each reading's claim. A claim gets the stance if any of its readings does."""
    gains: np.ndarray
    """For each claim, what giving it the stance gains; negative when that is wrong."""

    def gain(self, rules: Sequence[Conjunction]) -> float:
        fired = fires(rules, self.truths)
        return float(self.gains[np.unique(self.claims[fired])].sum()) - _LITERAL_WORTH * sum(map(len, rules))


def fires(rules: Sequence[Conjunction], truths: np.ndarray) -> np.ndarray:
    """For each row, whether any of the rules holds."""
    fired = np.zeros(len(truths), dtype=bool)
    for rule in rules:
        fired |= (truths[:, list(rule)] > 0).all(axis=1)
    return fired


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
    ands = (_KEPT_WEIGHT * torch.rand(anchored.shape, generator=generator)).requires_grad_()
    ors = torch.ones(1, len(columns), requires_grad=True)
    optimiser = torch.optim.Adam([ands, ors], lr=0.03)
    for step in range(_STEPS):
        delta = min(1.0, 0.1 * 10 ** (step / _ANNEALED_AT))
        units = soft_and(truths, ands.abs().masked_fill(anchored, _ANCHOR_WEIGHT), delta).tanh()
        readings = soft_and(units, ors.abs(), -delta)[:, 0]
        logits = torch.full_like(gains, -20).scatter_reduce(0, claims, readings, "amax")
        losses = gains.abs() * torch.nn.functional.softplus(-gains.sign() * logits)
        loss = losses[torch.unique(claims)].mean() + _SPARSITY * ands.abs().sum() / len(anchors)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    return [frozenset(unit.nonzero()[:, 0].tolist()) for unit in (ands.abs() > _KEPT_WEIGHT) | anchored]


def _prune(table: Table, rules: list[Conjunction], anchors: Sequence[int]) -> list[Conjunction]:
    """Drop whichever rule or literal is missed least, for as long as nothing is lost."""
    while rules:
        trials = []
        for place, rule in enumerate(rules):
            others = rules[:place] + rules[place + 1 :]
            shorter = (rule - {column} for column in sorted(rule))
            trials += [others, *([*others, one] for one in shorter if one.intersection(anchors))]
        best = max(trials, key=table.gain)
        if table.gain(best) < table.gain(rules):
            break
        rules = best
    return rules


def _refine(table: Table, rules: list[Conjunction], anchors: Sequence[int]) -> list[Conjunction]:
    """Rounding the weights loses some of what they learned: add literals and short rules while that gains."""
    columns = range(table.truths.shape[1])
    while True:
        narrowed = [
            [*rules[:place], *rules[place + 1 :], rule | {column}]
            for place, rule in enumerate(rules)
            for column in columns
        ]
        added = [[*rules, frozenset([anchor, column])] for anchor in anchors for column in columns]
        best = _prune(table, max([*narrowed, *added], key=table.gain), anchors)
        if table.gain(best) <= table.gain(rules):
            return rules
        rules = best
