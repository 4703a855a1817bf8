"""Shallow English grammar. Every rule here leaves a sentence alone when it is unsure."""

from corrobora.logic.grammar.splitting import split_facts

__all__ = ["split_facts"]
