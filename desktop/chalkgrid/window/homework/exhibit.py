"""A problem and its run in a tab of their own, which no menu of the window reaches."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from chalkgrid.files.lessons import Staging
from chalkgrid.questions.verdict import ShownWork
from chalkgrid.tabs.frame.classroom import Classroom, Switches
from chalkgrid.tabs.frame.document import Document
from chalkgrid.tabs.frame.tab import Tab
from chalkgrid.topics import load_page, load_topic
from chalkgrid.widgets.board.input import BoardInput


class Exhibit:
    """Its page stays hidden, and only lends its board and panels."""

    def __init__(
        self, shown: ShownWork, switches: Switches, stage: Staging, parent: QWidget
    ) -> None:
        topic, classroom = load_topic(shown.tab), Classroom(parent)
        classroom.switches = replace(
            switches, presenting=True, stage=stage, predict=False, hide_answers=False
        )
        self.tab = Tab(topic, classroom, parent)
        view = topic.default_view.opened(shown.settings)
        self.tab.open(Document(topic, shown.problem, view), shown.position)
        self.page = load_page(shown.tab)(self.tab)
        self.page.setParent(parent)
        self.page.hide()
        self.page.board.cursor_shown = True  # So a click on the stage explains its cell.
        self.tab.model.input = BoardInput()

    def close(self) -> None:
        self.tab.close()
