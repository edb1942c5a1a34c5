"""The kinds of task by name. The menus need these long before any task is loaded."""

from chalkgrid.files.lessons import TaskKind
from chalkgrid.language import mark

TASK_TITLES: dict[TaskKind, str] = {
    "answer": mark("Give the answer"),
    "table": mark("Fill the table"),
    "route": mark("Draw the best route"),
    "queens": mark("Complete the queens"),
    "predict": mark("Predict the steps"),
    "hidden": mark("Find the hidden value"),
    "build": mark("Build or mend the circuit"),
}
