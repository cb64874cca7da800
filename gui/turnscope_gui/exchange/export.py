"""Exporting a run: the format, the secrets that were found, and a preview, before anything is written."""

import re
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from turnscope.disk import write_file
from turnscope.formats.exporting import EXPORT_FORMATS, LOSSLESS, Export, export_run
from turnscope.trajectory.runs import Run
from turnscope_gui.bridge import Bridge, Latest
from turnscope_gui.i18n import tr
from turnscope_gui.widgets.basics import Label, button, row
from turnscope_gui.widgets.dialogs import Dialog, choose_file
from turnscope_gui.widgets.large_text import LargeText

_MOST_LISTED = 6


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, bridge: Bridge, run: Run, step: int | None) -> None:
        super().__init__(parent, tr("Export"))
        self._bridge, self._run, self._step = bridge, run, step
        self._reads = Latest(bridge, self, lambda message: self.secrets.tell(message, "bad"))
        self.made: Export | None = None
        self.format = QComboBox()
        self.format.setAccessibleName(tr("Format"))
        titles = {
            "html": tr("Web page, which needs no network"),
            "turnscope": tr("Turnscope file, with nothing lost"),
            "markdown": "Markdown",
            "atif": "ATIF",
            "otlp": "OTLP JSON",
            "curl": tr("Step {0} as a curl command").format(step),
            "messages": tr("Step {0} as messages JSON").format(step),
        }
        for name, title in titles.items():
            if step or not EXPORT_FORMATS[name].is_of_a_step:
                self.format.addItem(title, name)
        self.masks = QCheckBox(tr("&Mask likely secrets"))
        self.masks.setChecked(True)
        self.summary, self.secrets, self.preview = Label(tone="muted"), Label(wrap=True), LargeText(tr("Preview"))
        self._copy = button(tr("Copy"), lambda: QGuiApplication.clipboard().setText(self.preview.text), "link")
        self.fill(
            row(Label(tr("Export as"), bold=True), self.format, None, self.masks),
            self.secrets,
            self.preview,
            row(self.summary, None, self._copy),
            action=tr("Save…"),
            on_action=self._choose,
        )
        self.format.currentIndexChanged.connect(self._make)
        self.masks.toggled.connect(self._make)
        self.resize(760, 540)
        self._make()

    def save(self, path: str) -> None:
        if made := self.made:
            self._bridge.write(
                self, lambda _: write_file(Path(path), made.data), lambda _: self.accept(), lambda m: self.secrets.tell(m, "bad")
            )

    def _wanted(self) -> tuple[str, bool]:
        return self.format.currentData(), self.masks.isChecked()

    def _make(self) -> None:
        name, masks = wanted = self._wanted()
        step, self.made = self._step if EXPORT_FORMATS[name].is_of_a_step else None, None
        self.masks.setEnabled(name != LOSSLESS.name)
        for action in (self.action_button, self._copy):
            action.setEnabled(False)
        self.secrets.tell(tr("Looking for secrets…"), "muted")
        self._reads.read(
            lambda reads: export_run(reads.store, self._run.id, name, step, mask=masks),
            lambda made: self._show(made) if wanted == self._wanted() else None,
        )

    def _show(self, made: Export) -> None:
        self.made, is_text = made, self.format.currentData() != LOSSLESS.name
        whole = tr("Every request, reply and workspace file, exactly as stored. It is never masked.")
        self.preview.set_text(made.data.decode(errors="replace") if is_text else whole)
        found = [f"{each.kind} {each.hint}" for each in made.secrets]
        listed = ", ".join(found[:_MOST_LISTED]) + (" …" if len(found) > _MOST_LISTED else "")
        if not found:
            self.secrets.tell(tr("No likely secret was found. Read it before you share it, all the same."), "muted")
        elif made.is_masked:
            self.secrets.tell(tr("Masked in the file, not in your run: {0}").format(listed), "good")
        else:
            self.secrets.tell(tr("Not masked: {0}").format(listed), "bad")
        self.summary.setText(tr("Runs: {0}  ·  {1:,} bytes").format(made.runs, len(made.data)))
        self.action_button.setEnabled(True)
        self._copy.setEnabled(is_text)

    def _choose(self) -> None:
        stem = re.sub(r"\W+", "-", self._run.title.lower())[:50].strip("-") or self._run.id
        choose_file(self, tr("Export"), "", self.save, save_as=stem + EXPORT_FORMATS[self.format.currentData()].suffix)
