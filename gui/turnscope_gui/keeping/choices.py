"""The one choice that a replay and an exported test share."""

from PySide6.QtWidgets import QCheckBox

from turnscope.experiments.replaying.replay import Choices
from turnscope.trajectory.runs import Trajectory
from turnscope_gui.i18n import tr


class RunApproved(QCheckBox):
    def __init__(self, trajectory: Trajectory) -> None:
        super().__init__(tr("&Really run the calls that needed approval, in place of answering from the recording"))
        if trajectory.setup.program:  # A command runs its own tools.
            self.hide()

    def choices(self) -> Choices:
        return Choices(runs_all=self.isChecked())
