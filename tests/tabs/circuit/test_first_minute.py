"""What a teacher tries first."""

from pytest import approx

from chalkgrid.solvers.circuit.models import MELTED

BATTERY, RESISTOR, LAMP, SWITCH = (1, 0), (0, 2), (1, 4), (2, 2)


def solution(driver):
    driver.settle()
    return driver.tab.moment.state.solution


def test_the_lamp_is_lit_and_a_click_on_the_switch_puts_it_out(opening):
    assert opening.says() == "R = 500 Ω I = 18 mA"
    assert solution(opening).power(LAMP) == approx(0.018**2 * 100)
    opening.click(SWITCH)
    assert solution(opening).power(LAMP) == 0


def test_without_the_resistor_the_lamp_is_brighter_and_whole(opening):
    opening.click(RESISTOR)
    opening.keys("Del")
    opening.drag((0, 1), (0, 3))
    assert solution(opening).power(LAMP) == approx(9**2 / 100)
    assert solution(opening).overloaded == []


def test_a_lamp_burns_out_and_undo_or_a_click_mends_it(opening):
    opening.enter(BATTERY, "220")
    assert solution(opening).is_on(LAMP, MELTED)
    opening.click(LAMP)
    assert not solution(opening).is_on(LAMP, MELTED)
    assert not opening.parts[SWITCH].closed
    opening.keys("Ctrl+Z", "Ctrl+Z")
    assert opening.says() == "R = 500 Ω I = 18 mA"


def test_the_code_is_offered_unless_the_lamp_might_burn_out(opening):
    assert "code" in opening.page.panels.titles
    opening.enter(BATTERY, "220")
    assert "code" not in opening.page.panels.titles


def test_a_lamp_is_given_by_its_rating(opening):
    opening.search("rating")
    opening.click(RESISTOR)
    opening.enter(RESISTOR, "220 V")
    opening.enter(RESISTOR, "100 W")
    assert opening.says().startswith("R = 584 Ω")
