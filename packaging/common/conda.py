"""Pinned packages from conda-forge, unpacked as they are and never installed."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from common.steps import PACKAGING, stage

PINS_FILE = PACKAGING / "conda.txt"
_LINES = [line.split() for line in PINS_FILE.read_text().splitlines() if not line.startswith("#")]
_VERSIONS = {(platform, name): version for platform, name, version in _LINES}


@dataclass(frozen=True)
class Platform:
    name: str

    def version(self, package: str) -> str:
        return _VERSIONS[self.name, package]

    def unpacked(self, package: str) -> Path:
        def fetch(folder: Path) -> None:
            asyncio.run(self._fetch(package, folder))

        return stage(f"conda/{self.name}/{package}", [self.version(package)], fetch)

    async def _fetch(self, package: str, folder: Path) -> None:
        from rattler import Client, Gateway
        from rattler.package_streaming import download_and_extract

        wanted = f"{package} =={self.version(package)}"
        found = await Gateway().query(["conda-forge"], [self.name], [wanted], False)
        builds = [record for records in found for record in records]
        if not builds:
            raise SystemExit(f"conda-forge has no {wanted} for {self.name}: see {PINS_FILE}.")
        newest = max(builds, key=lambda record: record.build_number)
        await download_and_extract(Client(), newest.url, folder, newest.sha256)


WINDOWS, LINUX, ANY = Platform("win-64"), Platform("linux-64"), Platform("noarch")
