"""The kinds of task by name. The menus need these long before any task is loaded."""

from chalkgrid.files.lessons import TaskKind
from chalkgrid.language import tr_noop

TASK_TITLES: dict[TaskKind, str] = {
    "answer": tr_noop("Give the answer"),
    "table": tr_noop("Fill the table"),
    "route": tr_noop("Draw the best route"),
    "queens": tr_noop("Complete the queens"),
    "predict": tr_noop("Predict the steps"),
    "hidden": tr_noop("Find the hidden value"),
    "build": tr_noop("Build or mend the circuit"),
}
