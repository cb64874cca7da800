"""Choosing a server and a model. Nothing is contacted until a button is pressed."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from turnscope.engine.keys import save_key
from turnscope.engine.presets import PRESETS
from turnscope.engine.probes import list_models, try_model
from turnscope.formats.agent_file import validated
from turnscope.practice import PRACTICE_MODELS
from turnscope.trajectory import jsontext
from turnscope.trajectory.base import Json, TurnscopeError
from turnscope.trajectory.models import Model
from turnscope.trajectory.text import one_line
from turnscope_gui import wording
from turnscope_gui.bridge import Bridge
from turnscope_gui.i18n import tr
from turnscope_gui.new_run.forms import form_layout, line
from turnscope_gui.widgets.basics import Label, button, column, row

_CUSTOM, _PRACTICE = len(PRESETS), len(PRESETS) + 1


class ModelForm(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._kept: Json = {}
        """Fields that only the agent file sets."""
        self.preset = QComboBox()
        self.preset.addItems([*(preset.name for preset in PRESETS), tr("Custom"), tr("Practice (rule-based, offline)")])
        self.base_url = line("https://…/v1")
        self.name = QComboBox()
        self.name.setEditable(True)
        self.name.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.name.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.key_name = line(tr("None needed, or a name such as OPENAI_API_KEY"))
        self.key = line(tr("Optional: paste it to keep it in the system keyring"))
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.temperature = line(tr("The server’s default"))
        self.settings = line(tr('JSON, such as {"max_tokens": 500}'))
        self.status = Label(wrap=True)
        self._list = button(tr("List models"), self._list_models)
        self._test = button(tr("Test connection"), self._test_connection)
        self._test.setToolTip(tr("Sends the model one very short message."))
        names = row(self.name, self._list)
        names.setStretch(0, 1)
        form = form_layout(
            (tr("Provider"), self.preset),
            (tr("Base URL"), self.base_url),
            (tr("Key variable"), self.key_name),
            (tr("Key"), self.key),
            (tr("Model"), names),
            (tr("Temperature"), self.temperature),
            (tr("Other settings"), self.settings),
            ("", row(self._test, None)),
        )
        self.setLayout(column(form, self.status, None))
        self.preset.activated.connect(self._choose_preset)
        self.base_url.textEdited.connect(lambda url: self.preset.setCurrentIndex(_preset_for(url)))

    def set_model(self, model: Model) -> None:
        self._kept = model.model_dump(include={"retries", "timeout"})
        self.preset.setCurrentIndex(_PRACTICE if model.is_practice else _preset_for(model.base_url or ""))
        self._fill(model.base_url or "", model.api_key_env or "")
        self.name.setEditText(model.name)
        settings = dict(model.settings)
        self.temperature.setText(jsontext.compact(settings.pop("temperature")) if "temperature" in settings else "")
        self.settings.setText(jsontext.compact(settings) if settings else "")

    def model(self, name: str = "") -> Model:
        """Raises TurnscopeError, saying which field to correct. `name` stands in for an empty one."""
        name = self.name.currentText().strip() or name
        if not name:
            raise TurnscopeError(tr("Choose a model: press “List models”, or type its name."))
        fields = self._kept | {"name": name, "settings": self._settings()}
        if self.preset.currentIndex() == _PRACTICE:
            return validated(Model, fields | {"protocol": "practice"})
        address = {
            "base_url": self.base_url.text().strip() or None,
            "api_key_env": self.key_name.text().strip() or None,
        }
        if self.key.text() and not address["api_key_env"]:
            raise TurnscopeError(tr("Give the key a name under “Key variable”, such as MY_API_KEY."))
        return validated(Model, fields | address)

    def with_key_saved(self, then: Callable[[], object], on_error: Callable[[], object] | None = None) -> None:
        name, key = self.key_name.text().strip(), self.key.text()
        if not key:
            then()
            return

        def saved(_: None) -> None:
            self.key.clear()
            then()

        def failed(message: str) -> None:
            self._report(message, failed=True)
            if on_error:
                on_error()

        self._bridge.write(self, lambda _: save_key(name, key), saved, failed)

    def _settings(self) -> Json:
        settings = _parsed(self.settings.text().strip() or "{}")
        if not isinstance(settings, dict):
            raise TurnscopeError(tr('“Other settings” must be a JSON object, such as {"max_tokens": 500}.'))
        if typed := self.temperature.text().strip():
            temperature = _parsed(("0" + typed if typed[0] in ".," else typed).replace(",", "."))
            if type(temperature) not in (int, float):
                raise TurnscopeError(tr("The temperature must be a number, such as 0.7."))
            settings = {"temperature": temperature} | settings
        return dict(settings)

    def _choose_preset(self, index: int) -> None:
        if index < _CUSTOM:
            self._fill(PRESETS[index].base_url, PRESETS[index].api_key_env or "")
        else:  # The last provider's key must not follow to another server.
            self._fill(self.base_url.text() if index == _CUSTOM else "", "")

    def _fill(self, base_url: str, key_name: str) -> None:
        is_practice = self.preset.currentIndex() == _PRACTICE
        self.base_url.setText(base_url)
        self.key_name.setText(key_name)
        self.key.clear()
        self.name.clear()
        self.name.addItems(list(PRACTICE_MODELS) if is_practice else [])
        for field in (self.base_url, self.key_name, self.key, self.temperature, self.settings, self._list, self._test):
            field.setEnabled(not is_practice)
        self.status.hide()

    def _list_models(self) -> None:
        def listed(names: list[str]) -> None:
            typed = self.name.currentText()
            self.name.clear()
            self.name.addItems([one_line(name, 300) for name in names])
            if typed:
                self.name.setEditText(typed)
            self._report(tr("Models on this server: {0}.").format(len(names)))

        self._ask("-", lambda model: self._bridge.perform(self, lambda _: list_models(model), listed, self._refused))

    def _test_connection(self) -> None:
        def replied(seconds: float) -> None:
            self._report(tr("Connected. The model replied in {0}.").format(wording.seconds(seconds)))

        self._ask("", lambda model: self._bridge.perform(self, lambda _: try_model(model), replied, self._refused))

    def _ask(self, fallback_name: str, ask: Callable[[Model], object]) -> None:
        try:
            model = self.model(fallback_name)
        except TurnscopeError as error:
            self._refused(str(error))
            return
        self.status.tell(tr("Asking the server…"), "muted")
        self.with_key_saved(lambda: ask(model))

    def _refused(self, message: str) -> None:
        self._report(message, failed=True)

    def _report(self, message: str, *, failed: bool = False) -> None:
        self.status.tell(message, "bad" if failed else "good")


def _preset_for(base_url: str) -> int:
    return next((at for at, preset in enumerate(PRESETS) if preset.base_url == base_url.rstrip("/")), _CUSTOM)


def _parsed(text: str) -> Any:
    try:
        return jsontext.parse(text)
    except ValueError:
        return None
