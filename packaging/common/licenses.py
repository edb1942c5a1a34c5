"""Add the exact licence texts of what a build contains to the folder that Help > About shows."""

import json
import re
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

from common.conda import Platform
from common.steps import PACKAGING, files_in

_LICENSE_FILE = re.compile(r"LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)
_COVERED_BY_QT_NOTICE = {"pyside6-essentials", "shiboken6"}


def shipped_libraries() -> list[str]:
    return re.findall(r"^([\w-]+)==", (PACKAGING / "requirements.txt").read_text(), re.MULTILINE)


def add_text(folder: Path, title: str, sources: Iterable[Path], note: str = "") -> None:
    texts = [source.read_text("utf-8", errors="replace").strip() for source in sources]
    if not texts:
        raise SystemExit(f"Found no licence text for {title}.")
    rule = f"\n\n{'-' * 78}\n\n"
    parts = filter(None, [title, *dict.fromkeys(texts), note])
    (folder / f"{title}.txt").write_text(rule.join(parts) + "\n", "utf-8")


def add_wheels(folder: Path, site_packages: Path, names: Iterable[str]) -> None:
    for name in set(names) - _COVERED_BY_QT_NOTICE:
        (wheel,) = distributions(name=name, path=[str(site_packages)])
        files = sorted(wheel.files or [], key=lambda file: len(file.parts))
        metadata = [file for file in files if file.parts[0].endswith(".dist-info")]
        texts = [site_packages / file for file in metadata if _LICENSE_FILE.search(str(file))]
        bills = [site_packages / file for file in metadata if file.match("sboms/*.cyclonedx.json")]
        add_text(folder, f"{wheel.name} {wheel.version}", texts, _rust_crates(bills))


def _rust_crates(bills_of_materials: Iterable[Path]) -> str:
    """A Rust extension has other libraries compiled in, and its wheel only lists them."""
    lines = [
        f"{crate['name']} {crate['version']} ({crate['licenses'][0]['expression']}) "
        f"{crate.get('author', '')}".strip()
        for bill in bills_of_materials
        for crate in json.loads(bill.read_bytes())["components"]
        if crate.get("purl", "").startswith("pkg:cargo/") and crate.get("scope") == "required"
    ]
    heading = "It is built with these Rust crates, whose sources are at https://crates.io:\n"
    return "\n".join([heading, *lines]) if lines else ""


def add_conda_packages(folder: Path, platform: Platform, names: Iterable[str]) -> None:
    for name in names:
        files = files_in(platform.unpacked(name) / "info/licenses")
        texts = [file for file in files if file.suffix.lower() not in (".rtf", ".docx", ".pdf")]
        add_text(folder, f"{name} {platform.version(name)}", texts)
