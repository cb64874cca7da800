"""An agent's tool file, and the permission for each tool in it."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QScrollArea, QWidget

from turnscope import paths
from turnscope.disk import read_text, write_file
from turnscope.engine.probes import list_tools
from turnscope.trajectory.agent import Agent, Permission
from turnscope.trajectory.text import one_line
from turnscope.trajectory.tools import ToolDefinition, Tools
from turnscope_gui.bridge import Bridge
from turnscope_gui.i18n import tr
from turnscope_gui.look.fonts import code_font
from turnscope_gui.new_run.forms import form_layout, line
from turnscope_gui.widgets.basics import ElidedLabel, Label, boxed, button, clear, column, row
from turnscope_gui.widgets.dialogs import Dialog, choose_file
from turnscope_gui.widgets.text_editor import TextEditor


class ToolsForm(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._tools = Tools()
        self._key_name: str | None = None
        self._permissions: dict[str, Permission] = {}
        self._folder = Path.cwd()
        self._listed: str | None = None
        self.path = line(tr("A Python file; each public function is a tool"))
        self.path.editingFinished.connect(self.load)
        browse = button(tr("Browse…"), lambda: choose_file(self, tr("Tool file"), "Python (*.py)", self._choose))
        self._edit = button(tr("Edit…"), self._open_editor)
        self._rows = column(spacing=4)
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(boxed(self._rows))
        self.status = Label(wrap=True)
        self.setLayout(column(form_layout((tr("Tool file"), row(self.path, browse, self._edit))), self.status, scroll))

    def set_agent(self, agent: Agent, folder: Path) -> None:
        self._tools, self._permissions, self._folder = agent.tools, dict(agent.permissions), folder
        self._key_name = agent.model.api_key_env
        self.path.setText(agent.tools.python or "")
        self._listed = None
        clear(self._rows)

    def tools(self) -> Tools:
        typed = self.path.text().strip()
        if typed and not paths.is_bundled(typed):
            typed = paths.portable(paths.resolved(typed, self._folder))
        return self._tools.model_copy(update={"python": typed or None})

    def permissions(self) -> dict[str, Permission]:
        return dict(self._permissions)

    def load(self) -> None:
        """Import the file to list its tools. That runs its code, so it waits until this form is looked at."""
        tools = self.tools()
        if (tools.python or "") == self._listed:
            return
        self._listed = wanted = tools.python or ""
        self._edit.setEnabled(bool(wanted) and not paths.is_bundled(wanted))
        clear(self._rows)
        self.status.tell(tr("Loading the tools…"), "muted")
        self._bridge.perform(
            self,
            lambda _: list_tools(tools, self._key_name),
            lambda found: self._show([tool.definition for tool in found]) if wanted == self._listed else None,
            lambda message: self.status.tell(message, "bad") if wanted == self._listed else None,
        )

    def _show(self, definitions: list[ToolDefinition]) -> None:
        clear(self._rows)
        self.status.tell("" if definitions else tr("No tools: the model can only answer."), "muted")
        if definitions:
            self._add_row("default", Label(tr("By default"), bold=True), tr("for every tool without its own choice"))
        for tool in definitions:
            name = Label(tool.name)
            name.setFont(code_font())
            self._add_row(tool.name, name, one_line(tool.description, 200))
        self._rows.addStretch(1)

    def _add_row(self, key: str, name: Label, description: str) -> None:
        choice = QComboBox()
        choice.setAccessibleName(tr("Permission for {0}").format(key))
        choices = [(tr("Ask"), "ask"), (tr("Allow"), "allow"), (tr("Deny"), "deny")]
        for text, value in choices if key == "default" else [(tr("Default"), ""), *choices]:
            choice.addItem(text, value)
        choice.setCurrentIndex(max(0, choice.findData(self._permissions.get(key, ""))))
        choice.setFixedWidth(110)
        choice.currentIndexChanged.connect(lambda: self._permit(key, choice.currentData()))
        self._rows.addWidget(boxed(row(name, ElidedLabel(description, "muted"), None, choice)))

    def _permit(self, key: str, permission: Permission | None) -> None:
        if permission:
            self._permissions[key] = permission
        else:
            self._permissions.pop(key, None)

    def _choose(self, path: str) -> None:
        self.path.setText(path)
        self._listed = None
        self.load()

    def _open_editor(self) -> None:
        path = paths.locate(self.tools().python or "")
        self._bridge.read(
            self,
            lambda _: read_text(path),
            lambda text: self._edit_text(path, text),
            lambda m: self.status.tell(m, "bad"),
        )

    def _edit_text(self, path: Path, text: str) -> None:
        dialog, problem = Dialog(self, path.name), Label(wrap=True)
        ending = "\r\n" if "\r\n" in text else "\n"
        editor = TextEditor(tr("Tool file"), text.replace("\r\n", "\n"))

        def save() -> None:
            data = editor.text().replace("\n", ending).encode()
            self._bridge.write(
                dialog,
                lambda _: write_file(path, data),
                lambda _: dialog.finish(lambda: self._choose(str(path))),
                lambda message: problem.tell(message, "bad"),
            )

        dialog.fill(ElidedLabel(str(path), "muted"), editor, problem, action=tr("Save"), on_action=save)
        problem.hide()
        dialog.has_changes = editor.document().isModified
        editor.submitted.connect(save)
        dialog.resize(820, 600)
        dialog.open()
