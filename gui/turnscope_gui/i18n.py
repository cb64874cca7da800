"""Translation. lupdate finds a bare `tr("…")` anywhere, except inside an f-string."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from turnscope import paths

LANGUAGES = {"en": "English", "pt_BR": "Português (Brasil)"}
_installed: list[QTranslator] = []


def tr(text: str) -> str:
    return QCoreApplication.translate("", text)


def use_language(choice: str) -> None:
    """`choice` is one of LANGUAGES, or "system". Texts that are already on show stay as they are."""
    locale = QLocale(choice if choice in LANGUAGES else _nearest_to_the_systems())
    QLocale.setDefault(locale)
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    own = str(paths.RESOURCES / "translations")
    for name, folder in (("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)), ("turnscope", own)):
        translator = QTranslator()
        if translator.load(locale, name, "_", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)


def _nearest_to_the_systems() -> str:
    offered = {name[:2]: name for name in LANGUAGES}
    return next((offered[each[:2]] for each in QLocale.system().uiLanguages() if each[:2] in offered), "en")
