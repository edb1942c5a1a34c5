"""A stretch of a run as a GIF."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any

from chalkgrid.errors import InputError
from chalkgrid.playback.moment import Moment, Status
from chalkgrid.tabs.frame.findings import Findings
from chalkgrid.tabs.frame.topic import MAX_EXPORTED_STEPS, too_long_to_export
from chalkgrid.widgets.board.images import board_image
from chalkgrid.window.export.subject import Subject

MAX_FRAMES = 150
_SIDE = 720
_FRAME_MS = 500
_LAST_FRAME_MS = 3000


def frame_positions(first: int, last: int) -> list[int]:
    """Every step of a short stretch; evenly spaced steps of a long one, with both its ends."""
    gaps = min(last - first, MAX_FRAMES - 1)
    return [first + (last - first) * index // max(1, gaps) for index in range(gaps + 1)]


def _moments(subject: Subject, positions: list[int]) -> Iterator[Moment[Any]]:
    """The moments at these positions; a run that ends sooner gives its end as the last."""
    run, wanted = subject.topic.start(subject.problem), set(positions)
    position, status = 0, Status.READY
    for step in run.steps:
        if position in wanted:
            yield Moment(run.state.copy(), position, status)
        if position == positions[-1]:
            return
        if position in wanted or position % run.stride == 0:
            subject.report(position / positions[-1])
        run.state.apply(step)
        position, status = position + 1, Status.UNDER_WAY
    yield Moment(run.state, position, Status.FINISHED)


def gif(subject: Subject, first: int, last: int) -> bytes:
    from PIL import Image

    if not 0 <= first <= last:
        raise InputError("The first step must be from 0 to the last step.")
    if last > MAX_EXPORTED_STEPS:
        raise too_long_to_export()
    topic, problem, view, _, on_gui_thread = subject
    picture = on_gui_thread(partial(topic.picture, problem, view))
    narrator = on_gui_thread(partial(topic.narrator, problem, view, Findings(), False))

    def draw(moment: Moment[Any]) -> Image.Image:
        image = board_image(picture, moment.state, _SIDE, narrator.sentence(moment))
        size = image.width(), image.height()
        return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "RGBX")

    frames = [
        on_gui_thread(partial(draw, moment)).quantize(method=Image.Quantize.FASTOCTREE)
        for moment in _moments(subject, frame_positions(first, last))
    ]
    # A long stretch plays faster, so that no animation takes much over half a minute.
    each = max(200, min(_FRAME_MS, 30_000 // len(frames)))
    durations = [each] * (len(frames) - 1) + [_LAST_FRAME_MS]
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()
