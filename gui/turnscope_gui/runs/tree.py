"""Runs, newest first, with their branches beneath them."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from turnscope.trajectory.runs import Run
from turnscope_gui import wording
from turnscope_gui.bridge.watcher import StoreUpdate
from turnscope_gui.i18n import tr
from turnscope_gui.look.colours import colours
from turnscope_gui.look.fonts import scaled_font
from turnscope_gui.runs.marks import paint_mark
from turnscope_gui.widgets.basics import tooltip
from turnscope_gui.widgets.rows import paint_background, paint_text

Index = QModelIndex | QPersistentModelIndex
_RUN_ID = Qt.ItemDataRole.UserRole


class RunTree(QTreeView):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.runs: dict[str, Run] = {}
        self._items: dict[str, QStandardItem] = {}
        self._model = QStandardItemModel(self)
        self._updating = False
        self.setModel(self._model)
        self.setItemDelegate(_RunDelegate(self))
        self.setAccessibleName(tr("Runs"))
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setIndentation(12)
        self.setMouseTracking(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.selectionModel().currentChanged.connect(self._choose)
        self.clicked.connect(self._choose)

    @property
    def current(self) -> Run | None:
        return self.runs.get(self.currentIndex().data(_RUN_ID))

    def selected(self) -> list[Run]:
        return [self.runs[index.data(_RUN_ID)] for index in self.selectedIndexes()]

    def index_of(self, run_id: str) -> QModelIndex:
        return self._items[run_id].index()

    def select(self, run_id: str) -> None:
        if run_id in self._items:
            flags = self.selectionModel().SelectionFlag
            self.selectionModel().setCurrentIndex(self.index_of(run_id), flags.ClearAndSelect)
            self.scrollTo(self.index_of(run_id))

    def apply(self, update: StoreUpdate) -> None:
        before = self.current
        self._updating = True
        for run in update.changed:
            known, self.runs[run.id] = self.runs.get(run.id), run
            if known is None:
                self._items[run.id] = QStandardItem()
                self._items[run.id].setData(run.id, _RUN_ID)
                self._place(run, [self._items[run.id]])
            elif known.parent != run.parent:
                self._place(run, self._take(run.id))
                self.expandRecursively(self.index_of(run.id))
            item = self._items[run.id]
            item.setText(run.title)
            item.setAccessibleDescription(_subtitle(run))
            item.setToolTip(tooltip("\n".join(filter(None, (run.title, run.id, run.note[:500])))))
        taken = [self._take(run_id) for run_id in update.deleted]  # All are detached before any is destroyed.
        for run_id in update.deleted:
            del self._items[run_id], self.runs[run_id]
        taken.clear()
        self._updating = False
        self.viewport().update()
        if before and update.deleted and self.runs:
            successor = next((run_id for run_id in (before.id, before.parent) if run_id in self.runs), None)
            self.select(successor or self._model.index(0, 0).data(_RUN_ID))
            self._choose(self.currentIndex())

    def _place(self, run: Run, items: list[QStandardItem]) -> None:
        if run.parent in self._items:
            self._items[run.parent].appendRow(items)
            self.expand(self.index_of(run.parent))
            return
        root, at = self._model.invisibleRootItem(), 0
        while at < root.rowCount() and self.runs[root.child(at).data(_RUN_ID)].created_at > run.created_at:
            at += 1
        root.insertRow(at, items)

    def _take(self, run_id: str) -> list[QStandardItem]:
        item = self._items[run_id]
        return (item.parent() or self._model.invisibleRootItem()).takeRow(item.row())

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and not self._updating:
            self.chosen.emit(index.data(_RUN_ID))


def _subtitle(run: Run) -> str:
    if run.is_live:
        return wording.run_state(run)
    model = tr("rule-based") if run.is_practice else run.model_name
    return f"{wording.steps(run.step_count)} · {model if run.status == 'finished' else wording.run_state(run)}"


class _RunDelegate(QStyledItemDelegate):
    def __init__(self, tree: RunTree) -> None:
        super().__init__(tree)
        self._runs = tree.runs

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, option.fontMetrics.height() * 2 + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        run, theme = self._runs[index.data(_RUN_ID)], colours()
        line = option.fontMetrics.height()
        title = QRect(option.rect.left() + 24, option.rect.top() + 7, option.rect.width() - 28, line)
        painter.save()
        paint_background(painter, option)
        paint_mark(painter, QPointF(option.rect.left() + 12, title.center().y() + 1), run)
        paint_text(painter, title, run.title, scaled_font(1), theme.text)
        tone = theme.warning if run.status == "waiting" else theme.muted
        paint_text(painter, title.translated(0, line + 1), _subtitle(run), scaled_font(0.86), tone)
        painter.restore()
