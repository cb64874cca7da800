"""Translation. lupdate finds a bare `tr("…")` anywhere, except inside an f-string."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from turnscope import paths


def tr(text: str) -> str:
    return QCoreApplication.translate("", text)


def install_translations(app: QCoreApplication) -> None:
    own = str(paths.RESOURCES / "translations")
    for name, folder in (("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)), ("turnscope", own)):
        translator = QTranslator(app)
        if translator.load(QLocale(), name, "_", folder):
            app.installTranslator(translator)
