"""The pending edits, what a re-run will do with them, and the button that starts it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from turnscope.experiments.fork import ForkPlan
from turnscope.trajectory.agent import Model
from turnscope.trajectory.edits import AppliedEdit
from turnscope.trajectory.runs import Trajectory
from turnscope_gui import wording
from turnscope_gui.editing.pending import PendingEdits
from turnscope_gui.i18n import tr
from turnscope_gui.look.fonts import scaled_font
from turnscope_gui.widgets.basics import ElidedLabel, Heading, Label, boxed, button, clear, column, row

_ROWS_IN_SIGHT = 4


class EditsPanel(QWidget):
    undo_requested = Signal(AppliedEdit)
    model_requested = Signal()
    rerun_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._heading = Heading("")
        self._rows = column(spacing=2)
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(boxed(self._rows))
        self._model = ElidedLabel(tone="muted")
        self._summary = Label(tone="muted", wrap=True)
        self.warning = Label(wrap=True)
        for small in (self._summary, self.warning):
            small.setFont(scaled_font(0.92))
        change = button(tr("Change…"), self.model_requested.emit, "link")
        change.setAccessibleName(tr("Change the model or its settings"))
        self.rerun = button("", self.rerun_requested.emit, "primary")
        inside = column(
            self._scroll, row(self._model, None, change), self._summary, self.warning, self.rerun, margins=10
        )
        self.setLayout(column(self._heading, boxed(inside, "plain"), spacing=6))

    def present(self, trajectory: Trajectory, pending: PendingEdits, step: int, model: Model) -> None:
        count = len(pending.edits)
        self._heading.setText({0: tr("No edits yet"), 1: tr("1 edit")}.get(count, tr("{0} edits").format(count)))
        clear(self._rows)
        for applied in pending.edits:
            line = wording.edit_line(applied, trajectory.steps[:step])
            undo = button(tr("Undo"), partial(self.undo_requested.emit, applied), "link")
            undo.setAccessibleName(tr("Undo: {0}").format(line))
            self._rows.addWidget(boxed(row(ElidedLabel(line), None, undo)))
        self._scroll.setFixedHeight(min(count, _ROWS_IN_SIGHT) * (self.fontMetrics().height() + 6))
        self._scroll.setVisible(bool(count))
        self._model.setText(tr("On {0}").format(wording.model_name(pending.model or model)))

        kept = {1: "", 2: tr("Step 1 is kept; none of its tools runs again.")}
        sentences = [
            "" if count else tr("Edit any block, or re-run as it is to resample."),
            kept.get(step, tr("Steps 1–{0} are kept; none of their tools runs again.").format(step - 1)),
            tr("New calls really run, with the tool file loaded afresh.")
            if trajectory.setup.agent.tools.python
            else "",
        ]
        self._summary.setText(" ".join(filter(None, sentences)))
        label = tr("Re-run from step {0}").format(step)
        if trajectory.run.waiting_for == "pause" and step > len(trajectory.steps):
            label = tr("Continue with edits") if count else tr("Continue")
        self.rerun.setText(label)
        if not count:
            self.warning.hide()

    def preview(self, plan: ForkPlan) -> None:
        history = plan.parent.steps[: plan.step]
        idle = tr("{0}: this edit matches none of the practice model’s rules, so it changes nothing.")
        lines = [idle.format(wording.edit_line(applied, history)) for applied in plan.unmatched[:2]]
        self.warning.tell("\n".join(lines), "warning")
