"""`make bench`: run the benchmarks, or those named, and print one table."""

import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.benchmarks.measure import rows_of


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def line(row, scale):
    ratio = row.measured / row.baseline / (scale or 1)
    baseline = f"{row.baseline_name}: {number(row.baseline)} {row.unit}".strip()
    cells = (
        row.what,
        f"{number(row.measured)} {row.unit}".strip(),
        f"{baseline} × {scale:.2f}" if scale else baseline,
        f"{ratio:.2f}",
        f"≤ {row.at_most:.3g}: {'met' if ratio <= row.at_most else '**missed**'}",
    )
    return f"| {' | '.join(cells)} |"


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["LANGUAGE"] = "en"
    # An installed program starts from compiled bytecode, and so should one that is timed.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    found = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    print("| what | measured | baseline | ratio | target |\n| --- | --- | --- | --- | --- |")
    for name in sys.argv[1:] or found:
        context = multiprocessing.get_context("spawn")
        with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, context) as fresh:
            os.environ["CHALKGRID_HOME"] = home
            for row, scale in fresh.submit(rows_of, name).result():
                print(line(row, scale), flush=True)


if __name__ == "__main__":
    main()
