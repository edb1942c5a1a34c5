"""Keep a formula, or a number and its unit, on one line."""

NO_BREAK = "\N{NO-BREAK SPACE}"


def unbroken(text: str, part: str = " ") -> str:
    """No line ends at a space inside `part`; by default, at any space."""
    return text.replace(part, part.replace(" ", NO_BREAK))


def breakable(text: str) -> str:
    """With ordinary spaces, for text that scripts and screen readers take."""
    return text.replace(NO_BREAK, " ")
