"""What makes the page a web app that installs and works offline: manifest, icons and service worker."""

import io
import json
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from PIL import Image, ImageDraw

from red7.web.cards import FILLS, PAPER
from website.parts import Files

SERVICE_WORKER = "service-worker.js"
_ICON_SIZES = (192, 512)
_DRAWN_SIZE = 2000  # and then scaled down, which smooths the edges
_SEVEN = [(640, 480), (1380, 480), (1380, 660), (1040, 1340), (790, 1340), (1120, 690), (640, 690)]


def digest(*contents: bytes) -> str:
    return sha256(b"".join(sha256(content).digest() for content in contents)).hexdigest()[:12]


def manifest_files() -> Files:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in _ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    manifest = {
        "name": "Red7",
        "description": "Analyse, follow and play the card game Red7",
        "start_url": ".",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": FILLS[-1],
        "icons": icons,
    }
    pictures = {f"icon-{size}.png": _icon(size) for size in _ICON_SIZES}
    return {"manifest.json": json.dumps(manifest).encode()} | pictures


def _icon(size: int) -> bytes:
    """A 7 on red, over the other colours. A phone may crop all but the middle."""
    image, buffer = Image.new("RGB", (_DRAWN_SIZE, _DRAWN_SIZE), FILLS[-1]), io.BytesIO()
    pen = ImageDraw.Draw(image)
    pen.polygon(_SEVEN, fill="white")
    for index, fill in enumerate(reversed(FILLS[:-1])):
        pen.rectangle((550 + 150 * index, 1440, 700 + 150 * index, 1560), fill=fill)
    image.resize((size, size)).save(buffer, "png")
    return buffer.getvalue()


def service_worker(files: Files, version: str) -> bytes:
    """It keeps all of the files. The page has no checksum, as some hosts add to pages."""
    checksums = {
        path: "sha256-" + b64encode(sha256(content).digest()).decode()
        for path, content in sorted(files.items())
        if "/" in path
    }
    others = sorted(files.keys() - checksums.keys() - {"index.html"})
    release = json.dumps({"version": version, "checksums": checksums, "others": others}, indent=1)
    return f"const RELEASE = {release};\n\n".encode() + Path(__file__).with_name(SERVICE_WORKER).read_bytes()
