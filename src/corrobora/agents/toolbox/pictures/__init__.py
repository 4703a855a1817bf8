"""Pictures: what their text claims, and whether they show what their captions say."""

from corrobora.agents.toolbox.pictures.tool import PictureTool

__all__ = ["PictureTool"]
