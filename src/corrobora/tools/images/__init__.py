"""Pictures: their pixels, text, metadata and earlier uses. This module imports none of the extra."""

from corrobora.tools.images.attach import with_images

__all__ = ["with_images"]
