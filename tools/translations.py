"""`make translations`: bring each catalog into line with the source, and compile it."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "desktop" / "chalkgrid"
CATALOGS = sorted((ROOT / "resources" / "translations").glob("*.po"))
KEYWORDS = {"tr": None, "tr_noop": None, "InputError": None, "trn": (1, 2), "trc": ((1, "c"), 2)}


def template() -> Catalog:
    """Every translatable string of the source."""
    found = Catalog()
    for _, _, message, _, context in extract_from_dir(SOURCE, keywords=KEYWORDS):
        found.add(message, context=context)
    return found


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
