from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.language import set_language
from chalkgrid.language.numbers import read_number
from chalkgrid.tabs.circuit.words.units import quantity, typed


@pytest.mark.parametrize(
    ("unit", "value", "spellings"),
    [
        ("Ω", 4700, "4k7|4.7k|4,7 кОм|4.7 kΩ|4.7 kΩ|4к7|4K7|4 700|4.7e3|4,7ком|4700 ohms|4k7 Ω"),
        ("Ω", 2.2, "2R2|2r2|2,2|2.2 Ом| 2.2R "),
        ("Ω", 0.47, "R47|.47|470m|470 мОм"),
        ("Ω", 1e6, "1M|1 МОм|1meg|1MEG|1 MΩ|1 000 000"),
        ("Ω", 1e-3, "1m|1 мОм|1 mohm"),
        ("Ω", 1e12, "1T|1 ТОм"),
        ("F", 1e-5, "10µF|10μF|10 uF|10u|10 мкФ|10мкф"),
        ("F", 4.7e-9, "4n7|4,7 нФ|4700p"),
        ("F", 1, "1F|1 Ф|1f"),
        ("H", 0.1, "100 mH|100 мГн|0,1 Гн"),
        ("Hz", 1000, "1 kHz|1кГц|1k"),
        ("V", 4.5, "4V5|4,5 В|+4.5|9/2"),
        ("V", -9, "-9|−9 V"),
        ("A", 0.018, "18 mA|18мА|0,018|1.8·10⁻² A|18*10^-3"),
        ("s", 0.002, "2ms|2 мс|0.002"),
        ("%", 0.25, "25%|25|0.25|25 %"),
    ],
)
def test_values_as_people_write_them(unit, value, spellings):
    assert {typed(text, unit) for text in spellings.split("|")} == {value}


@pytest.mark.parametrize(
    "text", ["", "k", "5 V", "5 F", "nan", "inf", "1e999", "4.7.1", "4k7k", "1/0"]
)
def test_what_is_no_resistance_is_refused(text):
    with pytest.raises(InputError, match="not a value"):
        typed(text, "Ω")


@pytest.mark.parametrize(("language", "number"), [("en", "3432"), ("ru", "3.432")])
@pytest.mark.parametrize("unit", [None, "Ω"])
def test_a_comma_before_three_digits_is_read_as_the_language_writes_it(language, number, unit):
    set_language(language)
    assert read_number("3,432", unit) == Decimal(number)


@pytest.mark.parametrize(
    ("unit", "number", "spellings"),
    [
        (None, "0.3", "0,3|0.30|,3|3/10"),
        (None, "-2", "−2|–2|- 2|x = −2"),
        (None, "15720", "15 720|15,720|15\xa0720|15,720.0"),
        (None, "14", "14 coins|14 монет|14.|Answer: 14|Ответ: 14 монет.|max=14|14 м|7+7=14|≈14"),
        (
            None,
            "14",
            "Ответ 14|max 14|R1 - 14|x — 14",
        ),
        ("A", "0.005", "I=5 mA|I₁ = 5 мА|5mA.|5 milliamps|5 mА|0,005 ампера|5 mA in the lamp"),
        ("A", "0.02", "20,000 мА"),
        ("V", "12", "12 B|U = 12B|12 В|12 volts|12 вольт"),
        ("Ω", "1180", "1.18 kΩ.|R1 = 1,18 кОм|1.18 k Ω|1,18 кOм|1180 Om|1,18·10³ Ом"),
    ],
)
def test_an_answer_is_read_as_people_type_it(unit, number, spellings):
    for text in spellings.split("|"):
        assert read_number(text, unit) == Decimal(number), text


@pytest.mark.parametrize(
    "text",
    [
        "x",
        "1..2",
        "-",
        "NaN",
        "14 or 15",
        "1 2",
        "3 тыс",
        "3k",
        "2+3",
        "1:30",
        "5!?",
        "2²",
        "минус 5",
    ],
)
def test_what_is_not_plainly_one_number_is_not_guessed(text):
    assert read_number(text) is None


@given(
    st.floats(1e-30, 1e15),
    st.sampled_from(["Ω", "V", "F", "H", "Hz", "s", "A"]),
    st.sampled_from(["en", "ru"]),
)
def test_what_is_echoed_reads_back(value, unit, language):
    set_language(language)
    assert typed(quantity(value, unit, 9), unit) == pytest.approx(value, rel=1e-8)


@given(
    st.text("0123456789.,-+eEkKmMRрµ/ Ом%", max_size=12) | st.text(),
    st.sampled_from(["Ω", "%", "F", ""]),
)
def test_any_text_gives_a_number_or_a_message(text, unit):
    try:
        assert abs(typed(text, unit)) < float("inf")
    except InputError as error:
        assert str(error)
