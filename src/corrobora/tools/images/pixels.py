"""Decode a stranger's picture within limits."""

import io
import warnings

from PIL import Image, ImageOps

from corrobora.errors import InputError

MAX_PIXELS = 80_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_TOO_LARGE = f"too large: the limit for a picture is {MAX_PIXELS // 10**6} million pixels"

# What Pillow would warn of is refused below, or is only damaged metadata.
warnings.filterwarnings("ignore", module=r"PIL\.")


def open_picture(data: bytes, longest_side: int) -> Image.Image:
    """Upright, in RGB, on white where it is transparent, and shrunk to fit. It keeps its EXIF."""
    try:
        opened = Image.open(io.BytesIO(data), formats=_FORMATS)
        if opened.width * opened.height > MAX_PIXELS:
            raise InputError(_TOO_LARGE)
        opened.draft("RGB", (longest_side, longest_side))
        picture = ImageOps.exif_transpose(opened)
        if picture.mode.startswith("I"):
            picture = picture.convert("I").point(lambda value: value / 256)
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        picture.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(_TOO_LARGE) from error
    except Exception as error:  # Decoders raise nearly any exception on a damaged file.
        raise InputError(f"damaged, cut off or not a picture in {', '.join(_FORMATS)}") from error
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    flat.info = picture.info
    return flat


def as_jpeg(picture: Image.Image) -> bytes:
    """The pixels alone: what is sent to a service tells nothing of the camera or its position."""
    file = io.BytesIO()
    Image.frombytes("RGB", picture.size, picture.tobytes()).save(file, "JPEG", quality=90)
    return file.getvalue()
