"""Adds ablations, saving a fix to the agent, and exporting it as a test to the window."""

from turnscope_gui.i18n import tr
from turnscope_gui.keeping.what_if_menu import WhatIfMenu
from turnscope_gui.widgets.basics import button, row
from turnscope_gui.window.feature import Feature


class KeepingFeature(Feature):
    def install(self) -> None:
        self.what_if = WhatIfMenu(self.inspector)
        self.window.menus.edit_menu.addMenu(self.what_if)
        self._what_if_link = button(tr("What if…"), self._open_what_if, "link")
        self._what_if_link.setAccessibleName(tr("What if: leave a part out, or put a fault in a result"))
        side = self.inspector.side
        side.insertLayout(side.indexOf(self.inspector.editor.panel), row(None, self._what_if_link))

    def refresh(self) -> None:
        has_step = self.window.view is not None
        self.what_if.setEnabled(has_step)
        self._what_if_link.setEnabled(has_step)

    def _open_what_if(self) -> None:
        self.what_if.popup(self._what_if_link.mapToGlobal(self._what_if_link.rect().bottomLeft()))
