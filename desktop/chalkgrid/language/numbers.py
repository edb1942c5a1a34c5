"""Numbers as the reader's language writes them."""

from decimal import Context, Decimal

from chalkgrid.language.catalog import locale

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def digits(number: int) -> str:
    """All the digits of a number of any length, which `str` refuses past 4,300."""
    return f"{Decimal(number):f}"


def whole(number: int) -> str:
    """3432, but 15,720 or 15 720: digits are grouped from five on."""
    if abs(number) < 10_000:
        return localize(str(number))
    return f"{Decimal(number):,f}".replace(",", locale().group_sign).replace("-", "−")


def localize(plain: str) -> str:
    """Give a number written as in code the reader's decimal sign and a real minus."""
    return plain.replace("-", "−").replace(".", locale().decimal_sign)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def scientific(number: int, significant: int = 3) -> str:
    """1.35·10²⁹⁹."""
    rounded = Context(prec=significant).create_decimal(number)
    mantissa, exponent = f"{rounded:.{significant - 1}e}".split("e")
    return f"{localize(mantissa)}·10{superscript(int(exponent))}"


def abbreviated(number: int, most_digits: int = 15) -> str:
    """The whole number where it is short enough to read, else its size."""
    return whole(number) if abs(number) < 10**most_digits else f"≈{scientific(number)}"
