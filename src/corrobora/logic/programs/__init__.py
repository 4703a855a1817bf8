"""A small language for checking a complex claim step by step, after ProgramFC (Pan et al. 2023)."""

from corrobora.logic.programs.language import Expression, Operation, Program, Statement
from corrobora.logic.programs.parser import InvalidProgramError, parse

__all__ = ["Expression", "InvalidProgramError", "Operation", "Program", "Statement", "parse"]
