"""Whether a comma in a number is a decimal sign."""

import re

from chalkgrid.errors import InputError
from chalkgrid.files.tables.rows import at_cell

_THOUSANDS = re.compile(r"\s*[-−+]?[1-9][0-9]{0,2},[0-9]{3}\s*")


class Commas:
    """1,234 is a little over one in Russian, and may be over a thousand in English."""

    def __init__(self) -> None:
        self.decimal = False
        self.doubtful: tuple[int, int, str] | None = None

    def note(self, row: int, cells: list[str]) -> None:
        if self.decimal:
            return
        for column, text in enumerate(cells, 1):
            if text.count(",") == 1 and "." not in text:
                if not _THOUSANDS.fullmatch(text):
                    self.decimal = True
                    return
                self.doubtful = self.doubtful or (row, column, text.strip())

    def refuse_doubt(self) -> None:
        if self.doubtful and not self.decimal:
            row, column, text = self.doubtful
            doubt = InputError(
                "{text} could be {whole} or {fraction}; write it in one of those ways.",
                text=text,
                whole=text.replace(",", ""),
                fraction=text.replace(",", "."),
            )
            raise at_cell(row, column, doubt)
