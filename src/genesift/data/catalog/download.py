"""Getting a catalog file from a mirror folder or from its publisher. Only the right bytes are ever used."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from genesift.data.catalog.entries import DOWNLOADS, catalog_file, is_download
from genesift.data.read.files import reading
from genesift.errors import InputError
from genesift.wording import nearest


def fetch_all(paths: Iterable[Path]) -> None:
    """Download those of these files that come from the catalog or from GEO, and are not there yet."""
    for path in paths:
        if is_download(path) and not path.exists():
            fetch(path.name, path)


def fetch(file_name: str, destination: Path) -> None:
    if file_name not in DOWNLOADS:
        raise InputError(f"The catalog has no download '{file_name}'. {nearest(file_name, DOWNLOADS)}")
    destination = Path(destination)
    if _is_published(destination, file_name):
        return
    if destination.exists():
        raise InputError(
            f"{destination} is there already, but is not the published file of that name, and is never "
            "overwritten. Move it away, or delete it if it is a damaged download."
        )
    destination.parent.mkdir(parents=True, exist_ok=True)
    # The file gets its name only when it is whole, so a killed job leaves nothing that looks finished.
    with TemporaryDirectory(dir=destination.parent, prefix=".partial-") as folder:
        partial = Path(folder) / file_name
        if mirrored := _in_mirror(file_name):
            shutil.copyfile(mirrored, partial)
        else:
            _download(partial, destination)
        partial.replace(destination)


def checksum(path: Path) -> str:
    """A file's SHA-256. A catalog download that differs from the published file is refused."""
    with reading(path), path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if (
        path.name in DOWNLOADS
        and path == catalog_file(path.name)
        and digest != DOWNLOADS[path.name]["sha256"]
    ):
        raise InputError(
            f"{path} is not the published file: its checksum differs. Delete it and run again. "
            + _by_hand(path.name, path)
        )
    return digest


def _is_published(path: Path, file_name: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == DOWNLOADS[file_name]["sha256"]


def _in_mirror(file_name: str) -> Path | None:
    mirror = os.environ.get("GENESIFT_MIRROR")
    candidates = Path(mirror).expanduser().rglob(file_name) if mirror else ()
    return next((path for path in candidates if _is_published(path, file_name)), None)


def _download(partial: Path, destination: Path) -> None:
    import pooch  # slow to import, and loading a data set needs only `checksum`

    name = partial.name
    try:
        pooch.retrieve(DOWNLOADS[name]["url"], DOWNLOADS[name]["sha256"], fname=name, path=partial.parent)
    except (OSError, ValueError) as error:
        cause = type(error).__name__ if isinstance(error, OSError) else "its checksum is wrong"
        mirror = os.environ.get("GENESIFT_MIRROR")
        searched = f", and {Path(mirror).absolute()} has no intact copy" if mirror else ""
        raise InputError(
            f"Could not download {name} ({cause}){searched}. {_by_hand(name, destination)}"
        ) from error


def _by_hand(file_name: str, destination: Path) -> str:
    source = DOWNLOADS[file_name]
    return (
        f"To supply it by hand, save {source['url']} (SHA-256 {source['sha256']}) as {destination}, "
        f"or as {file_name} in a folder that GENESIFT_MIRROR names."
    )
