"""Collecting edits for the run on show, and turning them into a branch."""

from collections import defaultdict

from PySide6.QtCore import QObject, Signal

from turnscope.analysis.context import Context
from turnscope.experiments.fork import ForkPlan, plan_fork, run_fork
from turnscope.trajectory.agent import Model
from turnscope.trajectory.blocks import Block
from turnscope.trajectory.edits import AddMessage, AppliedEdit, ChangeModel, Edit
from turnscope.trajectory.runs import Trajectory
from turnscope_gui.bridge import Bridge, Latest
from turnscope_gui.bridge.reads import StepView
from turnscope_gui.editing.dialogs import MessageDialog, ModelDialog
from turnscope_gui.editing.panel import EditsPanel
from turnscope_gui.editing.pending import PendingEdits
from turnscope_gui.i18n import tr
from turnscope_gui.widgets.dialogs import confirm, tell


class RunEditor(QObject):
    """Each run keeps its pending edits while another is on show."""

    changed = Signal()
    about_to_rerun = Signal()
    branched = Signal(str)

    def __init__(self, bridge: Bridge, parent: QObject) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._pending: defaultdict[str, PendingEdits] = defaultdict(PendingEdits)
        self._view: StepView | None = None
        self._shown: object = None
        self._starting = False
        self.panel = EditsPanel()
        self._previews = Latest(bridge, self, lambda message: self.panel.warning.tell(message, "bad"))
        self.panel.undo_requested.connect(lambda applied: self.replace(applied, None))
        self.panel.model_requested.connect(self.choose_model)
        self.panel.rerun_requested.connect(self.rerun)

    @property
    def pending(self) -> PendingEdits:
        return self._pending[self._view.trajectory.run.id] if self._view else PendingEdits()

    def present(self, view: StepView | None) -> None:
        self._view = view
        self.panel.setEnabled(view is not None and not self._starting)
        if view is None:
            return
        trajectory, edits, step = view.trajectory, self.pending.as_edits(), self._step(view)
        shown = (trajectory.run.id, trajectory.run.waiting_for, step, edits)
        if shown == self._shown:
            return
        self._shown = shown
        self.panel.present(trajectory, self.pending, step, _model_at(trajectory, step))
        if edits:
            self._previews.read(
                lambda reads: plan_fork(reads.store, trajectory, step, edits),
                lambda plan: self.panel.preview(plan) if shown == self._shown else None,
            )

    def add(self, context: Context, edit: Edit, block: Block | None = None) -> bool:
        if not self.pending.add(context, edit, block):
            text = tr(
                "Your other edits belong to step {0}, and no one request holds them all. Re-run or undo them first."
            )
            tell(self.panel, tr("This edit cannot join the others"), text.format(self.pending.step))
            return False
        self._changed()
        return True

    def replace(self, applied: AppliedEdit, edit: Edit | None) -> None:
        self.pending.replace(applied, edit)
        self._changed()

    def undo(self) -> None:
        self.pending.undo()
        self._changed()

    def add_message(self, after: Block | None = None) -> None:
        if self._view and self._view.context.blocks:
            context = self._view.context
            block = after or context.blocks[-1].block
            MessageDialog(
                self.panel,
                lambda role, text: self.add(context, AddMessage(text=text, role=role, after=block.id), block),
            ).open()

    def choose_model(self) -> None:
        self._pick_model(tr("The branch continues on this model."), tr("Use"), then_rerun=False)

    def follow_up(self, text: str) -> None:
        if self._view and (context := self._view.following):
            last = context.blocks[-1].block
            if self.add(context, AddMessage(text=text, after=last.id), last):
                self.rerun()

    def rerun(self, *, stepwise: bool = False) -> None:
        self.about_to_rerun.emit()
        if self._view is None or self._starting:
            return
        trajectory, edits, step = self._view.trajectory, self.pending.as_edits(), self._step(self._view)
        if _is_paused_at(trajectory, step) and not edits:
            run_id = trajectory.run.id
            self._bridge.write(self, lambda store: store.runs.set_control(run_id, "step" if stepwise else "go"))
            return
        self._set_starting(True)
        self._bridge.read(
            self,
            lambda reads: plan_fork(reads.store, trajectory, step, edits),
            lambda plan: self._planned(plan, stepwise),
            self._failed,
        )

    def _planned(self, plan: ForkPlan, stepwise: bool) -> None:
        self._set_starting(False)
        if plan.needs_consent:
            intro = tr("This run was recorded on another machine. Choose the model to re-run it on.")
            self._pick_model(intro, tr("Re-run from step {0}").format(plan.step), then_rerun=True)
        elif plan.setup.notices:
            notices = "\n\n".join(plan.setup.notices)
            confirm(self.panel, tr("Before you re-run"), notices, tr("Re-run"), lambda: self._start(plan, stepwise))
        else:
            self._start(plan, stepwise)

    def _start(self, plan: ForkPlan, stepwise: bool) -> None:
        parent = plan.parent.run.id

        def started(run_id: str) -> None:
            self._set_starting(False)
            self._pending.pop(parent, None)
            if _is_paused_at(plan.parent, plan.step):  # The branch carries on in its place.
                self._bridge.write(self, lambda store: store.runs.set_control(parent, "cancel"))
            self.branched.emit(run_id)

        self._set_starting(True)
        self._bridge.start(
            self, lambda store, options: run_fork(store, plan, options), started, self._failed, stepwise=stepwise
        )

    def _pick_model(self, intro: str, action: str, *, then_rerun: bool) -> None:
        if (view := self._view) is None:
            return

        def picked(model: Model) -> None:
            if self.add(view.context, ChangeModel(model=model)) and then_rerun:
                self.rerun()

        current = self.pending.model or _model_at(view.trajectory, self._step(view))
        ModelDialog(self.panel, self._bridge, current, intro, action, picked).open()

    def _step(self, view: StepView) -> int:
        return self.pending.step or view.context.step

    def _changed(self) -> None:
        self.present(self._view)
        self.changed.emit()

    def _failed(self, message: str) -> None:
        self._set_starting(False)
        tell(self.panel, tr("The re-run did not start"), message + "\n\n" + tr("Your edits are kept."))

    def _set_starting(self, starting: bool) -> None:
        self._starting = starting
        self.panel.setEnabled(self._view is not None and not starting)


def _model_at(trajectory: Trajectory, step: int) -> Model:
    return trajectory.steps[min(step, len(trajectory.steps)) - 1].model


def _is_paused_at(trajectory: Trajectory, step: int) -> bool:
    return trajectory.run.waiting_for == "pause" and step > len(trajectory.steps)
