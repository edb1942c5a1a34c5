"""Numbers as people type them, and as the reader's language writes them."""

import re
from decimal import Context, Decimal

from chalkgrid.language.catalog import locale
from chalkgrid.language.units import power_of_prefix

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_FROM_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SIGNS = str.maketrans("−–—‑\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}", "----   ")
_MAX_LETTERS = 60

_NUMBER = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_GROUPED = re.compile(
    r"[-+]?[1-9][0-9]{0,2}(?:"
    r"(?P<space> )[0-9]{3}(?: [0-9]{3})*(?:[.,][0-9]+)?"
    r"|(?P<comma>,)[0-9]{3}(?:(?:,[0-9]{3})*\.[0-9]+|(?:,[0-9]{3})+)"
    r"|(?P<point>\.)[0-9]{3}(?:(?:\.[0-9]{3})*,[0-9]+|(?:\.[0-9]{3})+))"
)
_ONE_COMMA = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_LABEL = re.compile(
    r".*[=≈] ?|[^\W\d][^:]*: ?|[^\W\d]\w* - |(?:answer|ответ|max|min|макс\w*|мин(?!ус)\w*)\.? |~ ?",
    re.IGNORECASE,
)
"""What stands before the number in `I=5`, `R1 - 5` or `Answer: 14`."""
_POWER_OF_TEN = re.compile(r" ?[·×*] ?10(?:\^([-+]?[0-9]+)|(⁻?[⁰¹²³⁴-⁹]+))")
_WITH_TAIL = re.compile(
    r"(?P<number>(?:[-+] ?)?[.,]?[0-9](?:[0-9., ]*[0-9])?(?:[eE][-+]?[0-9]{1,2})?)"
    r"(?: ?/ ?(?P<under>[1-9][0-9]*))?[.,]? ?(?P<tail>[^0-9]*)"
)
_LETTER_AS_POINT = re.compile(r"([-+]?[0-9]*)([^0-9., ]{1,2})([0-9]+) ?([^0-9]*)")
_WORDS = re.compile(r"(?!k\b|к\b|тыс|млн|миллион|thousand|million)[^\W\d_²³]+([ .,'’-]+[^\W\d_]+)*")
"""Such as `coins`. A word that would change the number is not passed over."""
_CYRILLIC = re.compile("[а-я]", re.IGNORECASE)


def bare_number(text: str, decimal_comma: bool = True) -> Decimal | None:
    """A number with nothing round it: either decimal sign, any minus, perhaps grouped digits.

    `decimal_comma` decides the one doubtful spelling, 3,432.
    """
    plain = text.translate(_SIGNS).strip()
    if len(plain) > _MAX_LETTERS:
        return None
    if grouped := _GROUPED.fullmatch(plain):
        plain = plain.replace(grouped["space"] or grouped["comma"] or grouped["point"], "")
    elif not decimal_comma and _ONE_COMMA.fullmatch(plain):
        plain = plain.replace(",", "")
    return Decimal(plain.replace(",", ".")) if _NUMBER.fullmatch(plain) else None


def read_number(
    text: str, unit: str | None = None, decimal_comma: bool | None = None
) -> Decimal | None:
    """What a person means by `14 coins`, `I=5 mA`, `4k7` or `1,8·10⁻² А`; None if that is unclear.

    With a `unit` the result is in SI units, and no other unit may follow the number. Without one
    the number is a count, and any words may. A comma is read as the language in use writes it.
    """
    if len(text) > 2 * _MAX_LETTERS:
        return None
    if decimal_comma is None:
        decimal_comma = locale().decimal_comma or _CYRILLIC.search(text) is not None
    tidy = " ".join(text.translate(_SIGNS).split()).rstrip(".,;! ")
    tidy = tidy[label.end() :] if (label := _LABEL.match(tidy)) else tidy
    tidy = _POWER_OF_TEN.sub(lambda m: "e" + (m[1] or m[2]).translate(_FROM_SUPERSCRIPTS), tidy)
    if found := _WITH_TAIL.fullmatch(tidy):
        number, tail = bare_number(found["number"].replace("- ", "-"), decimal_comma), found["tail"]
        if number is not None and found["under"]:
            number /= Decimal(found["under"])
    elif unit is not None and (found := _LETTER_AS_POINT.fullmatch(tidy)):
        has_only_unit = power_of_prefix(found[4], unit) == 0
        number, tail = Decimal(f"{found[1]}.{found[3]}") if has_only_unit else None, found[2]
    else:
        return None
    if unit is None:
        return number if not tail or _WORDS.fullmatch(tail.lower()) else None
    if number is None or (power := power_of_prefix(tail, unit)) is None:
        return None
    is_percent = unit == "%" and ("%" in text or number >= 1)
    return number.scaleb(power - 2 * is_percent)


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
