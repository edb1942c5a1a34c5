"""`make translations`: bring each catalog into line with the source, and compile it."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "desktop" / "chalkgrid"
CATALOGS = sorted((ROOT / "resources" / "translations").glob("*.po"))
CHAPTERS = sorted((ROOT / "resources" / "course").glob("*.chalkgrid"))
KEYWORDS = {"tr": None, "tr_noop": None, "InputError": None, "trn": (1, 2), "trc": ((1, "c"), 2)}


def template() -> Catalog:
    """Every translatable string of the source and of the course."""
    found = Catalog()
    for _, _, message, _, context in extract_from_dir(SOURCE, keywords=KEYWORDS):
        found.add(message, context=context)
    for chapter in CHAPTERS:
        for message in filter(None, _words_of(json.loads(chapter.read_bytes()))):
            found.add(message)
    return found


def _words_of(lesson: dict[str, Any]) -> Iterator[str]:
    yield lesson["title"]
    for slide in lesson["slides"]:
        task = slide.get("task", {})
        yield from (task.get("title", ""), slide.get("note", ""), *task.get("hints", ()))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    file = io.BytesIO()
    write_mo(file, catalog)
    return file.getvalue()


def save(path: Path, catalog: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True)
    path.with_suffix(".mo").write_bytes(compiled(read(path)))


def main() -> None:
    for path in CATALOGS:
        catalog = read(path)
        catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        save(path, catalog)
        for message in catalog:
            if not all(message.string if message.pluralizable else [message.string]):
                print(f"{path.name}: untranslated: {message.id!r}")
        for message, errors in catalog.check():
            print(f"{path.name}: {message.id!r}: {errors[0]}")


if __name__ == "__main__":
    main()
