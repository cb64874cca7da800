"""Apply to my folder: a preview first, and no overwriting of later work."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from turnscope.trajectory.runs import Trajectory
from turnscope.workspace.applying import ApplyPlan, apply, plan_apply
from turnscope_gui.bridge import Bridge, Latest
from turnscope_gui.bridge.reads import FileDiff, Reads
from turnscope_gui.files.cards import file_rows
from turnscope_gui.i18n import tr
from turnscope_gui.widgets.basics import ElidedLabel, Label, row
from turnscope_gui.widgets.card import Card, Header
from turnscope_gui.widgets.dialogs import Dialog, tell
from turnscope_gui.widgets.virtual_list import Row, VirtualList


class ApplyDialog(Dialog):
    def __init__(self, parent: QWidget, bridge: Bridge, trajectory: Trajectory, step: int | None) -> None:
        super().__init__(parent, tr("Apply to my folder"))
        self._bridge, self._trajectory, self._owner = bridge, trajectory, parent
        self._reads = Latest(bridge, self, self._failed)
        self._plan: ApplyPlan | None = None
        self.point = QComboBox()
        self.point.setAccessibleName(tr("Which files"))
        self.point.addItem(tr("as the run left them"), None)
        if step and step < len(trajectory.steps):
            self.point.addItem(tr("as they were after step {0}").format(step), step)
        self.point.currentIndexChanged.connect(self._preview)
        self.rows = VirtualList(tr("Changes to your folder"), margin=0)
        self.status, self.problem = Label(wrap=True), Label(wrap=True)
        self.skip = QCheckBox(tr("&Leave those files alone, and apply the rest"))
        self.skip.toggled.connect(self._enable)
        self.fill(
            row(Label(tr("Make my folder hold this run’s files"), bold=True), self.point, None),
            ElidedLabel(trajectory.setup.agent.tools.workspace or "", "muted"),
            self.rows,
            self.status,
            self.skip,
            self.problem,
            action=tr("Apply"),
            on_action=self._apply,
        )
        for hidden in (self.skip, self.problem):
            hidden.hide()
        self.cancel_button.setDefault(True)
        self.resize(720, 520)
        self._preview()

    def _preview(self) -> None:
        step, self._plan = self.point.currentData(), None

        def planned(reads: Reads) -> tuple[ApplyPlan, list[FileDiff]]:
            plan = plan_apply(reads.store, self._trajectory, step)
            return plan, reads.file_diffs(plan.changes)

        self._enable()
        self.status.tell(tr("Looking at your folder…"), "muted")
        self._reads.read(planned, lambda found: self._show(*found) if step == self.point.currentData() else None)

    def _show(self, plan: ApplyPlan, diffs: list[FileDiff]) -> None:
        self._plan = plan
        conflicts = [
            Row(path, partial(Card, Header(None, tr("File"), path, badges=((tr("holds later work"), "bad"),))))
            for path in plan.conflicts
        ]
        self.rows.set_rows([*conflicts, *file_rows(diffs)])
        self.skip.setVisible(bool(plan.conflicts and plan.changes))
        if plan.conflicts:
            self.status.tell(tr("The marked files have changed since the run, and will not be overwritten."), "warning")
        elif plan.changes:
            self.status.tell(tr("Whatever this replaces or deletes is in a snapshot."), "muted")
        else:
            self.status.tell(tr("Your folder already holds these files."), "good")
        self._enable()

    def _enable(self) -> None:
        plan = self._plan
        self.action_button.setEnabled(bool(plan and plan.changes and (self.skip.isChecked() or not plan.conflicts)))

    def _apply(self) -> None:
        if (plan := self._plan) is None:
            return
        step, skips = self.point.currentData(), self.skip.isChecked()
        done = tr("Files changed in {0}: {1:,}.").format(plan.folder, len(plan.changes))

        def refused(message: str) -> None:
            self.problem.tell(message, "bad")
            self._preview()

        self.action_button.setEnabled(False)
        self._bridge.write(
            self,
            lambda store: apply(store, self._trajectory, step, plan, skip_conflicts=skips),
            lambda _: self.finish(lambda: tell(self._owner, tr("Applied"), done)),
            refused,
        )

    def _failed(self, message: str) -> None:
        self.status.tell(message, "bad")
