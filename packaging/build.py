"""Build the named targets, side by side. Run it through `make`, which provides the tools."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor

from common.conda import ANY, LINUX
from common.freezing import freeze
from common.released import build_released
from common.steps import PYTHON_VERSION, ROOT, run
from linux.packages import build_linux
from macos.disk_image import build_macos
from windows.packages import build_windows
from windows.wine import build_wine_kit


def check_workflows() -> None:
    run(LINUX.unpacked("actionlint") / "bin/actionlint", *ROOT.glob(".github/workflows/*.yml"))


TARGETS = {
    "windows": build_windows,
    "linux": build_linux,
    "macos": build_macos,
    "frozen": freeze,
    "wine-kit": build_wine_kit,
    "released": build_released,
    "old-glibc": lambda: ANY.unpacked("sysroot_linux-64"),
    "workflows": check_workflows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="+", choices=TARGETS)
    names = parser.parse_args().targets
    if not sys.version.startswith(f"{PYTHON_VERSION}."):
        sys.exit(
            f"The pins and the bytecode are for Python {PYTHON_VERSION}: "
            "make that your python3, then delete .venv and build/packaging."
        )
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(TARGETS[name]) for name in names]:
            job.result()


if __name__ == "__main__":
    main()
