"""Plan and carry out the steps that check a complex claim."""

from corrobora.agents.programs.planner import LocalPlanner, Planner

__all__ = ["LocalPlanner", "Planner"]
