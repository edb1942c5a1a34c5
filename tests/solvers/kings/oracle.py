"""A brute force that walks every path forward, and random problems to try it on."""

from itertools import product

from hypothesis import strategies as st

from chalkgrid.errors import InputError
from chalkgrid.solvers.kings.moves import PIECES, require_playable
from chalkgrid.solvers.kings.problem import Journey, Weighing
from chalkgrid.solvers.shared.moves import Move
from chalkgrid.solvers.shared.squares import Square


def all_paths(journey, end):
    (x0, y0), found = journey.start, []

    def free(x, y):
        above = journey.under_diagonal and y - y0 > x - x0
        inside = 1 <= x <= journey.columns and 1 <= y <= journey.rows
        return inside and (x, y) not in journey.blocks and not above

    def staircase(x, y, to):
        right, up = (to[0] > x) - (to[0] < x), (to[1] > y) - (to[1] < y)
        return (x, y) == to or any(
            tuple(sorted([(x, y), step])) not in journey.walls and staircase(*step, to)
            for step in {(x + right, y), (x, y + up)} - {(x, y)}
        )

    def walk(path):
        if path[-1] == end:
            found.append(tuple(path))
        for right, up, slides in journey.moves:
            x, y = path[-1]
            while free(x + right, y + up) and staircase(x, y, (x + right, y + up)):
                x, y = x + right, y + up
                walk([*path, (x, y)])
                if not slides:
                    break

    if free(x0, y0):
        walk([(x0, y0)])
    return found


def all_placings(weights, pans, mass):
    signs = product((0, 1, -1)[: pans + 1], repeat=len(weights))
    placings = ([s * w for s, w in zip(chosen, weights, strict=True) if s] for chosen in signs)
    return [placed for placed in placings if sum(placed) == mass]


def playable(moves):
    try:
        require_playable(moves)
    except InputError:
        return False
    return True


_moves = st.builds(Move, st.integers(-2, 3), st.integers(-2, 3), st.booleans())
fills = st.sampled_from(["squares", "waves", "rows"])


@st.composite
def journeys(draw, largest=5, obstacles=3):
    columns, rows = draw(st.integers(1, largest)), draw(st.integers(1, largest))
    squares = st.builds(Square, st.integers(1, columns), st.integers(1, rows))
    piece = draw(st.sampled_from([*PIECES, *["custom"] * 4]))
    own = draw(st.lists(_moves, min_size=1, max_size=3).filter(playable)) * (piece == "custom")
    sides = st.tuples(squares, st.sampled_from([(1, 0), (0, 1)]))
    walls = {
        (square, Square(square.column + right, square.row + up))
        for square, (right, up) in draw(st.lists(sides, max_size=2 * obstacles))
        if square.column + right <= columns and square.row + up <= rows
    }
    return Journey(
        columns,
        rows,
        target=draw(st.just(Square(columns, rows)) | squares),
        start=draw(st.just(Square(1, 1)) | squares),
        piece=piece,
        own_moves=tuple(own),
        blocks=draw(st.frozensets(squares, max_size=obstacles)),
        walls=frozenset(walls),
        under_diagonal=draw(st.booleans()),
        fill=draw(fills),
    )


weighings = st.builds(
    Weighing,
    st.lists(st.integers(1, 6), min_size=1, max_size=5).map(tuple),
    st.integers(0, 12),
    st.integers(1, 2),
    fills,
)
problems = journeys() | weighings


def squares_of(problem):
    return [Square(x + 1, y + 1) for x in range(problem.columns) for y in range(problem.rows)]
