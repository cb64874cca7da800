"""Launching on a 2,000-step run among 10,000, beside a bare PySide6 window: launch.py FOLDER

Each is timed from outside, from starting Python until it has painted. The store is kept in FOLDER for the next time.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from workload.big_store import big_store

ROUNDS = 7
BARE = """
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
app, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLabel("Hello"))
window.resize(1440, 900)
window.show()
app.processEvents()
window.grab()
print("painted", flush=True)
print(0)
"""
# The real entry point, with a listener on the window.
OURS = """
import gc, os, re
from turnscope_gui import launcher
gc.set_threshold(*launcher.COLLECTING)
launcher.import_qt()
from turnscope_gui.window.main_window import MainWindow
from PySide6.QtCore import QTimer
load, is_painted = MainWindow.load, []
def loaded(window, *arguments):
    def look():
        if is_painted and not window.bridge.in_flight:
            # Not getrusage, whose peak is inherited from the parent.
            print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024, flush=True)
            os._exit(0)
        if window.view and not is_painted:
            is_painted.append(window.grab())
            print("painted", flush=True)
    window.inspector.shown.connect(look)
    QTimer(window, interval=1000, timeout=look).start()
    load(window, *arguments)
MainWindow.load = loaded
launcher.main()
"""


def launched(program, *arguments):
    """Seconds until it has painted, and its peak memory in MB once it is idle."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE) as running:
        assert running.stdout.readline() == b"painted\n"
        return time.perf_counter() - began, float(running.stdout.readline())


if __name__ == "__main__":
    long_run = big_store(Path(sys.argv[1]))["long"]
    rounds = [(launched(BARE)[0], *launched(OURS, "open", long_run)) for _ in range(ROUNDS)]
    bare, ours, memory = map(statistics.median, zip(*rounds, strict=True))
    print(f"launch / a bare window's: {ours / bare:.1f} ({ours:.2f} s / {bare:.2f} s); peak memory {memory:.0f} MB")
