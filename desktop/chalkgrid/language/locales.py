"""All that differs between languages, apart from their catalogs."""

from collections.abc import Mapping
from typing import NamedTuple


class Locale(NamedTuple):
    code: str
    name: str
    decimal_sign: str = "."
    group_sign: str = ","
    """Stands between the thousands of a long number."""
    list_sign: str = ","
    """Stands between the numbers of a pair, and between the cells of a CSV row."""
    units: Mapping[str, str] = {}
    """The signs that differ from the international ones."""
    prefixes: tuple[str, ...] = ("f", "p", "n", "µ", "m", "", "k", "M", "G", "T")
    part_letters: Mapping[str, str] = {}
    """The letters of circuit parts that differ from the international ones."""
    binomial_with_c: bool = False
    """Whether textbooks write a binomial coefficient as C with two indices, not in brackets."""

    @property
    def decimal_comma(self) -> bool:
        return self.decimal_sign == ","


ENGLISH = Locale("en", "English")
RUSSIAN = Locale(
    "ru",
    "Русский",
    decimal_sign=",",
    group_sign="\N{NO-BREAK SPACE}",
    list_sign=";",
    units={
        "Ω": "Ом",
        "V": "В",
        "A": "А",
        "W": "Вт",
        "F": "Ф",
        "H": "Гн",
        "Hz": "Гц",
        "s": "с",
        "C": "Кл",
        "J": "Дж",
        "rad/s": "рад/с",
    },
    prefixes=("ф", "п", "н", "мк", "м", "", "к", "М", "Г", "Т"),
    part_letters={"H": "Л", "S": "К", "K": "Р", "F": "Пр"},
    binomial_with_c=True,
)
LOCALES = {each.code: each for each in (ENGLISH, RUSSIAN)}
