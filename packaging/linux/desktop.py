"""The installed files that both packages share: the program, its menu entry and its file types."""

from datetime import date
from pathlib import Path

from common import artwork
from common.file_types import FILE_TYPES
from common.steps import ICON, VERSION, copy, run

HERE = Path(__file__).parent
LICENSES = "_internal/chalkgrid/resources/licenses"
_METAINFO = "org.chalkgrid.Chalkgrid.metainfo.xml"
_MEDIA_TYPES = """<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
{}</mime-info>
"""
_MEDIA_TYPE = """  <mime-type type="{0.media_type}">
    <comment>{0.english}</comment>
    <comment xml:lang="ru">{0.russian}</comment>
    <sub-class-of type="application/json"/>
    <icon name="chalkgrid"/>
    <glob pattern="*.{0.suffix}"/>
  </mime-type>
"""


def lay_out(program: Path, root: Path) -> None:
    share = root / "usr/share"
    copy(program, root / "opt/chalkgrid")
    (root / "usr/bin").mkdir(parents=True)
    (root / "usr/bin/chalkgrid").symlink_to("/opt/chalkgrid/chalkgrid")
    copy(ICON, share / "icons/hicolor/scalable/apps/chalkgrid.svg")
    for size in (48, 64, 128, 256):
        icons = share / f"icons/hicolor/{size}x{size}/apps"
        icons.mkdir(parents=True)
        artwork.icon(size).save(icons / "chalkgrid.png")
    copy(program / LICENSES / "Chalkgrid.txt", share / "doc/chalkgrid/copyright")
    (share / "doc/chalkgrid/licenses").symlink_to(f"/opt/chalkgrid/{LICENSES}")
    _describe(share)
    run("chmod", "-R", "u=rwX,go=rX", root)


def fill(template: str, target: Path, **values: object) -> None:
    _write(target, (HERE / template).read_text("utf-8").format(version=VERSION, **values))


def _describe(share: Path) -> None:
    types = [kind.media_type for kind in FILE_TYPES]
    fill("chalkgrid.desktop", share / "applications/chalkgrid.desktop", types=";".join(types))
    provided = "".join(f"<mediatype>{each}</mediatype>" for each in types)
    fill(_METAINFO, share / "metainfo" / _METAINFO, date=date.today(), types=provided)
    declared = "".join(map(_MEDIA_TYPE.format, FILE_TYPES))
    _write(share / "mime/packages/chalkgrid.xml", _MEDIA_TYPES.format(declared))


def _write(target: Path, text: str) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, "utf-8")
