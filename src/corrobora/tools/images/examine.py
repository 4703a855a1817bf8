"""All that later steps need of a picture, small enough to keep."""

from dataclasses import dataclass

from PIL import Image

from corrobora.tools.images.hashes import HASH_SIDE
from corrobora.tools.images.metadata import Credentials, Exif, read_credentials, read_exif
from corrobora.tools.images.pixels import as_jpeg, open_picture

READABLE_SIDE = 1280


@dataclass(frozen=True)
class Examined:
    thumbnail: Image.Image
    jpeg: bytes
    exif: Exif
    credentials: Credentials | None


def examine(data: bytes) -> Examined:
    picture = open_picture(data, READABLE_SIDE)
    thumbnail = picture.copy()
    thumbnail.thumbnail((HASH_SIDE, HASH_SIDE), Image.Resampling.LANCZOS)
    return Examined(thumbnail, as_jpeg(picture), read_exif(picture), read_credentials(data))
