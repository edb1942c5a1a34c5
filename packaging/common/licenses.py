"""Add the exact licence texts of what a build contains to the folder that Help > About shows."""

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


def add_text(folder: Path, title: str, sources: Iterable[Path]) -> None:
    texts = [source.read_text("utf-8", errors="replace").strip() for source in sources]
    if not texts:
        raise SystemExit(f"Found no licence text for {title}.")
    rule = f"\n\n{'-' * 78}\n\n"
    (folder / f"{title}.txt").write_text(rule.join([title, *dict.fromkeys(texts)]) + "\n", "utf-8")


def add_wheels(folder: Path, site_packages: Path, names: Iterable[str]) -> None:
    for name in set(names) - _COVERED_BY_QT_NOTICE:
        (wheel,) = distributions(name=name, path=[str(site_packages)])
        texts = [
            site_packages / file
            for file in sorted(wheel.files or [], key=lambda file: len(file.parts))
            if file.parts[0].endswith(".dist-info") and _LICENSE_FILE.search(str(file))
        ]
        add_text(folder, f"{wheel.name} {wheel.version}", texts)


def add_conda_packages(folder: Path, platform: Platform, names: Iterable[str]) -> None:
    for name in names:
        files = files_in(platform.unpacked(name) / "info/licenses")
        texts = [file for file in files if file.suffix.lower() not in (".rtf", ".docx", ".pdf")]
        add_text(folder, f"{name} {platform.version(name)}", texts)
