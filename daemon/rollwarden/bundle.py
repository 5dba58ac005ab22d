"""The files that ship beside the code: the Foundry module, the seats' page and the systemd units."""

import io
import json
import re
import zipfile
from pathlib import Path


def _bundled(name: str, in_checkout: str) -> Path:
    """The wheel carries a folder inside the package, and a checkout at its top level."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parents[1] / in_checkout


MODULE = _bundled("module", "module/rollwarden")
SEAT = _bundled("seat", "module/seat")
UNITS = _bundled("systemd", "systemd")


def addresses(served_at: str) -> dict[str, str]:
    """Foundry looks for updates at the manifest's address, so for a release on GitHub that is the latest one's."""
    latest = re.sub(r"/releases/download/[^/]+$", "/releases/latest/download", served_at)
    return {"manifest": f"{latest}/module.json", "download": f"{served_at}/rollwarden.zip"}


def manifest(served_at: str | None = None) -> bytes:
    """Given an address, it also says where Foundry can download the module and look for updates."""
    content = (MODULE / "module.json").read_bytes()
    return json.dumps(json.loads(content) | addresses(served_at), indent=2).encode() if served_at else content


def module_zip(served_at: str | None = None) -> bytes:
    """Foundry wants module.json at its root."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("module.json", manifest(served_at))
        for path in [MODULE / "LICENSE", *sorted(MODULE.glob("*/**/*.*"))]:
            archive.write(path, path.relative_to(MODULE))
    return content.getvalue()
