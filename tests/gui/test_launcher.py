import ast
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QTranslator
from PySide6.QtGui import QImage

import turnscope
import turnscope_gui
from support.agents import turnscope_process
from support.user import shown_text
from turnscope_gui.platform_help import DEBIAN_PACKAGES

SOURCES = sorted(Path(turnscope_gui.__file__).parent.rglob("*.py"))


def test_the_first_launch_stores_the_samples_and_hidpi_doubles_the_picture(tmp_path, monkeypatch):
    turnscope.open(screenshot=tmp_path / "first.png")
    monkeypatch.setenv("QT_SCALE_FACTOR", "2")
    ended = turnscope_process("open", "last", "--step", 3, "--screenshot", tmp_path / "second.png")
    assert (ended.returncode, ended.stderr, len(turnscope.runs())) == (0, b"", 2)
    assert [QImage(str(tmp_path / name)).width() for name in ("first.png", "second.png")] == [1440, 2880]


def test_a_bad_run_step_or_screenshot_path_exits_2(tmp_path):
    turnscope.run("refunds", approve="all")
    for arguments, message in [
        (["nope"], b"No run's id starts with"),
        (["last", "--step", 9], b"has no step 9"),
        (["--screenshot", tmp_path / "no" / "a.png"], b"Cannot write the screenshot"),
    ]:
        ended = turnscope_process("open", *arguments)
        assert (ended.returncode, message in ended.stderr) == (2, True), ended.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize("display", [{}, {"DISPLAY": "not a display"}])
def test_a_missing_display_is_explained(display):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    ended = turnscope_process(env={k: v for k, v in os.environ.items() if k not in unset} | display)
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1)
    assert b"there is no display" in ended.stderr


def test_the_start_script_and_the_error_message_name_the_same_libraries():
    script = (Path(__file__).parents[2] / "start").read_text()
    assert re.search(r'qt_packages="([^"]*)"', script)[1].split() == DEBIAN_PACKAGES.split()


def test_qts_tools_find_every_string_and_a_translation_takes_effect(tmp_path, qapp, open_window):
    tools, catalogue = Path(sys.executable).parent, tmp_path / "xx.ts"
    subprocess.run([tools / "pyside6-lupdate", *SOURCES, "-ts", catalogue], check=True, capture_output=True)
    tree = ElementTree.parse(catalogue)
    marked = {
        node.args[0].value
        for path in SOURCES
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "tr"
    }
    assert {source.text for source in tree.iter("source")} == marked

    for message in tree.iter("message"):
        message.find("translation").clear()
        message.find("translation").text = f"«{message.findtext('source')}»"
    tree.write(catalogue, "utf-8")
    subprocess.run([tools / "pyside6-lrelease", catalogue], check=True, capture_output=True)
    translator = QTranslator()
    assert translator.load(str(catalogue.with_suffix(".qm")))
    qapp.installTranslator(translator)
    try:
        assert "«No runs yet»" in shown_text(open_window().window)
    finally:
        qapp.removeTranslator(translator)
