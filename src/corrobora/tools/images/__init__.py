"""Pictures: their pixels, text, metadata and earlier uses.

This module needs nothing of the `images` extra. Import the others only once there is a picture.
"""

from corrobora.tools.images.attach import NEEDS_EXTRA, can_check_pictures, with_images

__all__ = ["NEEDS_EXTRA", "can_check_pictures", "with_images"]
