"""Tools for claims that a search of text cannot settle."""

from corrobora.agents.toolbox.protocol import Additions, Tool
from corrobora.agents.toolbox.toolbox import Toolbox

__all__ = ["Additions", "Tool", "Toolbox"]
