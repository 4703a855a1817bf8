"""Pictures made for a test."""

import datetime as dt
import io

import c2pa
import numpy as np
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from PIL import ExifTags, Image, ImageDraw, ImageFont


def scene(seed, size=(480, 320)):
    """Overlapping shapes, other ones for each seed."""
    random = np.random.default_rng(seed)
    picture = Image.new("RGB", size, "grey")
    for _ in range(60):
        x, y, reach = (int(random.integers(limit)) for limit in (*size, 70))
        ImageDraw.Draw(picture).ellipse(
            (x - reach, y - 30, x + reach, y + 30), tuple(random.integers(256, size=3))
        )
    return picture


def screenshot(words):
    """A post in an app, whose frame is the same whatever it says."""
    picture = Image.new("RGB", (720, 360), "white")
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(28)
    draw.ellipse((30, 30, 120, 120), "navy")
    draw.text((140, 60), "@orla", "black", font)
    draw.text((30, 160), words, "black", font)
    draw.line((30, 300, 690, 300), "grey", 2)
    return picture


def encoded(picture, kind="JPEG", scale=1.0, taken=None, **options):
    exif, file = Image.Exif(), io.BytesIO()
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{taken} 10:00:00"
        exif[ExifTags.Base.Model] = "Orla 100"
    picture.resize([round(side * scale) for side in picture.size]).save(file, kind, exif=exif, **options)
    return file.getvalue()


def signed(jpeg, source_type):
    """With Content Credentials, under a certificate made for the occasion."""
    root, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    signer = c2pa.Signer.from_callback(
        lambda data: key.sign(data, ec.ECDSA(hashes.SHA256())),
        c2pa.C2paSigningAlg.ES256,
        _certificate(key, root),
    )
    kind = f"http://cv.iptc.org/newscodes/digitalsourcetype/{source_type}"
    actions = {
        "label": "c2pa.actions",
        "data": {"actions": [{"action": "c2pa.created", "digitalSourceType": kind}]},
    }
    result = io.BytesIO()
    with signer, c2pa.Builder({"assertions": [actions]}) as builder:
        builder.sign(signer, "image/jpeg", io.BytesIO(jpeg), result)
    return result.getvalue()


def _certificate(key, root):
    now, day = dt.datetime.now(dt.UTC), dt.timedelta(days=1)
    issuer, subject = (
        x509.Name.from_rfc4514_string(f"CN=Test,O={name}") for name in ("Root", "Orla Pictures")
    )
    builder = x509.CertificateBuilder(issuer, subject, key.public_key(), 1, now - day, now + day)
    for extension in (
        x509.BasicConstraints(False, None),
        x509.KeyUsage(True, *[False] * 8),
        x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.EMAIL_PROTECTION]),
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(root.public_key()),
    ):
        builder = builder.add_extension(extension, critical=False)
    return builder.sign(root, hashes.SHA256()).public_bytes(serialization.Encoding.PEM).decode()
