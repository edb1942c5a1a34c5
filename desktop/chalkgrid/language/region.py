"""How the user's spreadsheet writes numbers, which may not be how the window's language does."""

from chalkgrid.language.catalog import locale
from chalkgrid.language.locales import Locale

_decimal_sign: str | None = None


def set_region(decimal_sign: str | None) -> None:
    """None, where the system has no regional settings, leaves it to the language."""
    global _decimal_sign
    _decimal_sign = decimal_sign


def region() -> Locale:
    if _decimal_sign is None:
        return locale()
    return locale()._replace(
        decimal_sign=_decimal_sign, list_sign=";" if _decimal_sign == "," else ","
    )
