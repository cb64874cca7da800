"""New run: pick an agent, change it if you like, and start it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QTabWidget, QWidget

from turnscope import paths
from turnscope.experiments.start import run_agent
from turnscope.formats.agent_file import load_agent, save_agent, validated
from turnscope.formats.agent_library import bundled_agents, copy_agent, create_agent, own_agents
from turnscope.trajectory.agent import Agent
from turnscope.trajectory.base import TurnscopeError
from turnscope.trajectory.text import one_line
from turnscope_gui.bridge import Bridge
from turnscope_gui.i18n import tr
from turnscope_gui.new_run.forms import form_layout, line, number
from turnscope_gui.new_run.model_form import ModelForm
from turnscope_gui.new_run.recent import RecentAgents
from turnscope_gui.new_run.tools_form import ToolsForm
from turnscope_gui.widgets.basics import ElidedLabel, Heading, Label, boxed, button, column, row
from turnscope_gui.widgets.dialogs import Dialog, ask_line, choose_file
from turnscope_gui.widgets.text_editor import TextEditor

_MODEL_TAB = 1


class NewRunDialog(Dialog):
    """Run uses the form as it stands. Only Save changes the agent's file."""

    started = Signal(str)

    def __init__(self, parent: QWidget, bridge: Bridge, settings: QSettings, path: Path | None = None) -> None:
        super().__init__(parent, tr("New run"))
        self._bridge, self._recent = bridge, RecentAgents(settings)
        self.agent: Agent | None = None
        self._path = Path()
        self.agents = QComboBox()
        self.agents.setAccessibleName(tr("Agent"))
        self.agents.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.agents.activated.connect(self._pick)
        self._file = ElidedLabel(tone="muted")
        self.name, self.system, self.task = line(), TextEditor(tr("System prompt")), TextEditor(tr("Task"))
        self.task.set_lines(3)
        self.task.submitted.connect(self._run)
        self.steps, self.repetition = number(1, tr("Step limit")), number(0, tr("Repetition limit"))
        self.model, self.tools = ModelForm(bridge), ToolsForm(bridge)
        self.stepwise = QCheckBox(tr("Pause after the first step"))
        self.status = Label(wrap=True)
        self._save = button(tr("Save agent"), self._save_agent)
        unsaved = ElidedLabel(
            tr("Showing the changes that you last ran with. They are not saved in the file."), "warning"
        )
        self._unsaved = boxed(row(unsaved, button(tr("Revert"), self._revert, "link"), None))
        self._lay_out()
        self._bridge.read(self, lambda _: own_agents(bridge.home), lambda own: self._list(own, path))

    def _lay_out(self) -> None:
        repeats = row(self.repetition, Label(tr("steps in a row with the same calls (0: never)"), "muted"), None)
        prompt = form_layout(
            (tr("Name"), self.name),
            (tr("System prompt"), self.system),
            (tr("Step limit"), row(self.steps, None)),
            (tr("Stop after"), repeats),
        )
        self.tabs = QTabWidget()
        for page, title in ((prompt, tr("Prompt and limits")), (self.model, tr("Model")), (self.tools, tr("Tools"))):
            self.tabs.addTab(boxed(column(page, margins=(0, 12, 0, 0))), title)
        self.tabs.currentChanged.connect(self._load_tools_if_shown)
        new = button(tr("New agent…"), lambda: ask_line(self, tr("Name the new agent"), tr("my agent"), self._create))
        pattern = tr("Agent files (*.toml)")
        browse = button(
            tr("Open…"), lambda: choose_file(self, tr("Open an agent"), pattern, lambda p: self._load(Path(p)))
        )
        picker = row(self.agents, new, browse, self._save)
        picker.setStretch(0, 1)
        self.fill(
            column(Heading(tr("Agent")), picker, self._file, self._unsaved, spacing=4),
            self.tabs,
            column(Heading(tr("Task")), self.task, self.stepwise, spacing=4),
            self.status,
            action=tr("Run"),
            on_action=self._run,
            width=680,
        )
        self.status.hide()
        self._unsaved.hide()
        self._set_ready(False)
        self.resize(720, 640)

    def _list(self, own: list[Path], wanted: Path | None) -> None:
        for path in dict.fromkeys([*self._recent.paths(), *own, *bundled_agents().values()]):
            self._add(path)
        self._load(wanted or Path(self.agents.itemData(0)))

    def _add(self, path: Path) -> None:
        if self.agents.findData(str(path)) < 0:
            name = one_line(path.parent.name if path.name == "agent.toml" else path.name)
            is_bundled = paths.is_bundled(paths.portable(path))
            self.agents.addItem(tr("{0} (bundled)").format(name) if is_bundled else name, str(path))

    def _pick(self) -> None:
        if (path := Path(self.agents.currentData())) != self._path or self.agent is None:
            self._load(path)

    def _revert(self) -> None:
        if self.agent:
            self._recent.remember(self._path, self.agent, self.agent)
        self._load(self._path)

    def _load(self, path: Path, message: str = "") -> None:
        self._add(path)
        self.agents.setCurrentIndex(self.agents.findData(str(path)))
        self.agent, self._path = None, path
        self._set_ready(False)
        is_bundled = paths.is_bundled(paths.portable(path))
        self._file.setText(tr("Comes with Turnscope. Saving makes a copy of your own.") if is_bundled else str(path))
        self._bridge.read(
            self,
            lambda _: load_agent(path),
            lambda agent: self._show(agent, message) if path == self._path else None,
            self._failed,
        )

    def _show(self, agent: Agent, message: str) -> None:
        self.agent, agent = agent, self._recent.as_last_run(self._path, agent)
        self._unsaved.setVisible(agent != self.agent)
        self.name.setText(agent.name)
        self.system.set_text(agent.system)
        self.task.set_text(agent.task or "")
        self.steps.setValue(min(agent.limits.steps, self.steps.maximum()))
        self.repetition.setValue(min(agent.limits.repetition, self.repetition.maximum()))
        self.model.set_model(agent.model)
        self.tools.set_agent(agent, self._path.parent)
        self._load_tools_if_shown()
        self.status.tell(message, "good")
        self._set_ready(True)
        self.task.setFocus()

    def _load_tools_if_shown(self) -> None:
        if self.agent and self.tools.isVisible():
            self.tools.load()

    def _create(self, name: str) -> None:
        def created(path: Path) -> None:
            self._load(path, tr("Made with two starter tools. Choose its model, then run it."))
            self.tabs.setCurrentIndex(_MODEL_TAB)

        self._bridge.write(self, lambda store: create_agent(store.home, name), created, self._failed)

    def _with_agent(self, then: Callable[[Agent], None]) -> None:
        if self.agent is None or not self.action_button.isEnabled():
            return
        try:
            model = self.model.model()
        except TurnscopeError as error:
            self.tabs.setCurrentIndex(_MODEL_TAB)
            self._failed(str(error))
            return
        fields = {
            "name": self.name.text().strip() or self.agent.name,
            "system": self.system.text(),
            "task": self.task.text() or None,
            "model": model,
            "tools": self.tools.tools(),
            "permissions": self.tools.permissions(),
            "limits": {"steps": self.steps.value(), "repetition": self.repetition.value()},
        }
        try:
            agent = validated(Agent, fields)
        except TurnscopeError as error:
            self._failed(str(error))
            return
        self._set_ready(False)
        self.model.with_key_saved(lambda: then(agent), self._key_not_saved)

    def _key_not_saved(self) -> None:
        self.tabs.setCurrentIndex(_MODEL_TAB)
        self._set_ready(True)

    def _save_agent(self) -> None:
        path = self._path

        def save(agent: Agent, home: Path) -> Path:
            if paths.is_bundled(paths.portable(path)):
                return copy_agent(home, agent)
            save_agent(agent, path)
            return path

        self._with_agent(
            lambda agent: self._bridge.write(
                self, lambda store: save(agent, store.home), lambda saved: self._load(saved, tr("Saved.")), self._failed
            )
        )

    def _run(self) -> None:
        source = paths.portable(self._path)

        def started(run_id: str) -> None:
            self.finish(lambda: self.started.emit(run_id))

        def start(agent: Agent) -> None:
            self.status.tell(tr("Starting…"), "muted")
            starting = self._bridge.start(
                self,
                lambda store, options: run_agent(store, agent, None, source, options),
                started,
                self._failed,
                stepwise=self.stepwise.isChecked(),
            )
            self.rejected.connect(starting.cancel)
            if self.agent:
                self._recent.remember(self._path, self.agent, agent)

        if self.task.text().strip():
            self._with_agent(start)
        else:
            self._failed(tr("Give the agent a task."))
            self.task.setFocus()

    def _failed(self, message: str) -> None:
        self.status.tell(message, "bad")
        self._set_ready(self.agent is not None)

    def _set_ready(self, ready: bool) -> None:
        for widget in (self.action_button, self._save, self.tabs):
            widget.setEnabled(ready)
