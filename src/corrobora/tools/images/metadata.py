"""What a picture's file says of itself, in EXIF and in Content Credentials (C2PA)."""

import datetime as dt
import io
import json
import re
from contextlib import suppress
from dataclasses import dataclass

from PIL import ExifTags, Image

from corrobora.tools.web.failures import one_line

_Tag = ExifTags.Base
# A camera that was never set counts from the first of January.
_UNSET = re.compile(r"\d{4}:01:01")
_GENERATED = re.compile(r"digitalsourcetype/(?:composite(?:With)?)?trainedAlgorithmicMedia", re.I)
# Without these, a picture could make the library fetch an address of its choosing.
_OFFLINE = {"verify": {"remote_manifest_fetch": False, "ocsp_fetch": False}}


@dataclass(frozen=True)
class Exif:
    taken: dt.date | None = None
    description: str = ""
    camera: str = ""
    software: str = ""

    def __str__(self) -> str:
        return "; ".join(f"{name}: {value}" for name, value in vars(self).items() if value)


@dataclass(frozen=True)
class Credentials:
    summary: str
    is_generated: bool = False
    """The signature fits the file, and says that a generative model made all or part of it."""


def read_exif(picture: Image.Image) -> Exif:
    try:
        exif = picture.getexif()
        tags = dict(exif) | exif.get_ifd(ExifTags.IFD.Exif)
    except Exception:  # Damaged metadata says nothing, and the pixels can still be checked.
        return Exif()

    def text(tag: int) -> str:
        return one_line(value, 500) if isinstance(value := tags.get(tag), str) else ""

    taken = None
    with suppress(ValueError):
        if not _UNSET.match(written := text(_Tag.DateTimeOriginal)):
            taken = dt.date.fromisoformat(written[:10].replace(":", "-"))
    camera = f"{text(_Tag.Make)} {text(_Tag.Model)}".strip()
    return Exif(taken, text(_Tag.ImageDescription), camera, text(_Tag.Software))


def read_credentials(data: bytes) -> Credentials | None:
    """None proves nothing: most cameras add none, and most sites strip them."""
    if b"c2pa" not in data:
        return None
    import c2pa

    kind = Image.open(io.BytesIO(data)).get_format_mimetype()
    try:
        with c2pa.Context.from_dict(_OFFLINE) as context:
            reader = c2pa.Reader.try_create(kind, io.BytesIO(data), context=context)
            if reader is None:
                return None
            with reader:
                manifest, state = reader.get_active_manifest() or {}, reader.get_validation_state()
    except c2pa.C2paError:
        return Credentials("They are damaged and cannot be read.")
    if state not in ("Valid", "Trusted"):
        return Credentials("They do not fit the file, which was changed after it was signed.")
    signer = one_line(str(manifest.get("signature_info", {}).get("issuer", "an unnamed party")))
    is_generated = bool(_GENERATED.search(json.dumps(manifest.get("assertions", []))))
    made = " They say that generative AI made all or part of the picture." * is_generated
    return Credentials(f"Signed as {signer}, whose identity was not checked.{made}", is_generated)
