"""Benchmarks, baselines and fitting."""
