"""The menus and the toolbar. Every command has a menu entry, so every one has a keyboard path."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from turnscope.version import __version__
from turnscope_gui.charts.chart import Chart
from turnscope_gui.desktop_entry import install_desktop_entry
from turnscope_gui.i18n import LANGUAGES, tr
from turnscope_gui.runs.commands import RunCommands
from turnscope_gui.widgets.dialogs import choose_file, choose_folder, tell
from turnscope_gui.widgets.menus import choices, command
from turnscope_gui.window.faults import show_log

if TYPE_CHECKING:
    from turnscope_gui.window.main_window import MainWindow


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        bar, editor = window.menuBar(), window.inspector.editor

        self.file_menu = file = bar.addMenu(tr("&File"))
        self.new_run = command(file, tr("&New run…"), window.new_run, "Ctrl+N")
        self._record = command(file, tr("&Record my agent…"), window.record, "Ctrl+E")
        file.addSeparator()
        importer = window.importer

        def open_path(name: str) -> None:
            window.open_paths([Path(name)])

        self._open = command(file, tr("&Open…"), lambda: choose_file(window, tr("Open a log"), "", open_path), "Ctrl+O")
        command(file, tr("Open a &folder…"), lambda: choose_folder(window, tr("Open a folder of logs"), open_path))
        command(file, tr("Recent &sessions…"), window.pick_session, "Ctrl+Shift+O")
        # A text field takes this key first, for its own pasting.
        command(file, tr("&Paste a log"), lambda: importer.take(QGuiApplication.clipboard().mimeData()), "Ctrl+V")
        self.unfollow = command(file, tr("Stop following"), lambda: importer.follow(None))
        self._export = command(file, tr("&Export…"), window.export, "Ctrl+Shift+E")

        self.edit_menu = edit = bar.addMenu(tr("&Edit"))
        self._undo = command(edit, tr("&Undo edit"), editor.undo, "Ctrl+Z")
        self._on_step = [
            command(edit, tr("Add a &message…"), editor.add_message, "Ctrl+M"),
            command(edit, tr("Model and &settings…"), editor.choose_model, "Ctrl+Shift+M"),
            command(edit, tr("&Re-run"), editor.rerun, "Ctrl+R"),
            command(edit, tr("Re-run, then &pause"), lambda: editor.rerun(stepwise=True), "Ctrl+Shift+R"),
        ]

        self.run_menu = run = bar.addMenu(tr("&Run"))
        self.compare = command(run, tr("Co&mpare"), window.compare, "Ctrl+D")
        self.review = command(run, tr("Re&view waiting calls…"), window.review_approvals, "Ctrl+Shift+A")
        self._limits = command(run, tr("Continue with a higher &limit…"), window.raise_limits)
        self._on_files = [command(run, tr("Apply to my &folder…"), window.apply_files)]
        run.addSeparator()
        window.tree.addAction(self.compare)
        self.run = RunCommands(window.bridge, window.tree, editor, run)

        self.view_menu = bar.addMenu(tr("&View"))
        self._view_menu(self.view_menu)
        self._toolbar()

    def finish(self) -> None:
        """What stands last, after the features have added their own."""
        window = self._window
        self.file_menu.addSeparator()
        command(self.file_menu, tr("&Quit"), window.close, "Ctrl+Q")
        self.view_menu.addSeparator()
        preferences = window.preferences
        themes = {"system": tr("&System theme"), "light": tr("&Light"), "dark": tr("&Dark")}
        choices(self.view_menu, themes, preferences.theme, preferences.set_theme)
        self.view_menu.addSeparator()
        self.language = self.view_menu.addMenu(tr("Lan&guage"))
        choices(self.language, {"system": tr("As the system"), **LANGUAGES}, preferences.language, self._set_language)
        help_menu = window.menuBar().addMenu(tr("&Help"))
        command(help_menu, tr("&Keys"), self._show_keys, "F1")
        command(help_menu, tr("Open the &log"), lambda: show_log(window.bridge.home))
        self.desktop_entry = command(help_menu, tr("Add to the applications &menu"), self._install_desktop_entry)
        self.desktop_entry.setVisible(sys.platform == "linux")
        about = tr("Version {0}. Runs are stored in {1}.").format(__version__, window.bridge.home)
        command(help_menu, tr("&About Turnscope"), lambda: tell(window, "Turnscope", about))

    def _set_language(self, choice: str) -> None:
        self._window.preferences.set_language(choice)
        tell(self._window, tr("Language"), tr("Turnscope will use this language the next time that you open it."))

    def _install_desktop_entry(self) -> None:
        def installed(path: Path) -> None:
            tell(
                self._window,
                tr("Turnscope is in your applications menu"),
                tr("To take it out, delete {0}.").format(path),
            )

        self._window.bridge.write(self._window, lambda _: install_desktop_entry(), installed)

    def _view_menu(self, menu: QMenu) -> None:
        window, inspector = self._window, self._window.inspector

        def show_tab(index: int) -> None:
            inspector.tabs.setCurrentIndex(index)
            inspector.tabs.currentWidget().setFocus(Qt.FocusReason.ShortcutFocusReason)

        def focus(widget: QWidget) -> None:
            widget.setFocus(Qt.FocusReason.ShortcutFocusReason)

        self._on_step += [
            command(menu, tr("&Previous step"), lambda: inspector.select_step(inspector.step - 1), "Alt+Left"),
            command(menu, tr("&Next step"), lambda: inspector.select_step(inspector.step + 1), "Alt+Right"),
            menu.addSeparator(),
            command(menu, tr("What the model saw"), partial(show_tab, 0), "Ctrl+1"),
            command(menu, tr("Changes"), partial(show_tab, 1), "Ctrl+2"),
            command(menu, tr("Raw request"), partial(show_tab, 2), "Ctrl+3"),
            command(menu, tr("What it did next"), partial(focus, inspector.outcome.cards), "Ctrl+4"),
            command(menu, tr("Steps"), partial(focus, inspector.step_list), "Ctrl+5"),
        ]
        self._on_files.append(command(menu, tr("Files"), partial(show_tab, 3), "Ctrl+6"))
        self._output = command(menu, tr("Output"), partial(show_tab, 4), "Ctrl+7")
        command(menu, tr("Runs"), partial(focus, window.tree), "Ctrl+0")
        menu.addSeparator()

        def show_chart(chart: Chart) -> None:
            inspector.charts.show_chart(chart)
            focus(chart)

        for number, chart in enumerate(inspector.charts.charts, 1):
            self._on_step.append(command(menu, chart.accessibleName(), partial(show_chart, chart), f"Alt+{number}"))
        self._on_step.append(command(menu, tr("Save this view as a picture…"), inspector.charts.ask_to_save))
        menu.addSeparator()

    def _toolbar(self) -> None:
        self.toolbar = bar = self._window.addToolBar(tr("Commands"))
        bar.setMovable(False)
        bar.toggleViewAction().setVisible(False)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addActions([self.new_run, self._record, self._open, self.compare, self.review, self.unfollow])
        self.toolbar_gap = bar.addWidget(gap)
        self._controls = [self.run.pause, self.run.step, self.run.go_on, self.run.cancel]
        bar.widgetForAction(self.new_run).setProperty("look", "primary")

    def refresh(self) -> None:
        window = self._window
        has_step = window.view is not None
        for action in self._on_step:
            action.setEnabled(has_step)
        run = window.inspector.run if has_step else None
        for action in self._on_files:
            action.setEnabled(run is not None and run.files is not None)
        self._export.setEnabled(window.pages.currentWidget() is window.inspector and window.inspector.run is not None)
        self.unfollow.setVisible(window.importer.followed is not None)
        self._output.setEnabled(window.inspector.tabs.isTabVisible(4))
        self._limits.setEnabled(run is not None and run.can_resume)
        self._undo.setEnabled(has_step and window.inspector.editor.pending.can_undo)
        self.compare.setEnabled(len(window.tree.runs) > 1)
        self.review.setVisible(bool(window.approvals.waiting))
        self.review.setIconText(tr("Waiting for you: {0}").format(len(window.approvals.waiting)))
        self.run.refresh()
        is_controllable = any(action.isEnabled() for action in self._controls)
        for action in self._controls:
            if is_controllable != (action in self.toolbar.actions()):
                (self.toolbar.addAction if is_controllable else self.toolbar.removeAction)(action)

    def _show_keys(self) -> None:
        text = tr(
            "The menus show their own keys. In a list of blocks:\n\n"
            "Up, Down: move between blocks\nEnter: edit, or open a group\nSpace: fold or unfold\n"
            "Delete: remove the block\nCtrl+C: copy it\nMenu key: more\n\n"
            "While editing, Ctrl+Enter saves and Esc cancels. "
            "On the map, Left and Right move between steps, and +, − and 0 zoom."
        )
        tell(self._window, tr("Keys"), text)
