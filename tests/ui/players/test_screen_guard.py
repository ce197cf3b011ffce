import json
import os
import subprocess
import sys

# Screens are fixed when Qt starts, so this needs a process of its own.
SCRIPT = """
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget
from hexjourney.ui.players.screen_guard import ScreenGuard
from hexjourney.ui.players.window import PlayerWindow

app, gm = QApplication([]), QWidget()
gm.show()
laptop, tv = app.screens()

def left_on_the_tv():
    window = QWidget(gm, Qt.WindowType.Window)
    window.setGeometry(1500, 100, 1600, 900)
    window.show()
    return window

early, players = left_on_the_tv(), PlayerWindow(gm)
ScreenGuard(gm, players)
players.fill(tv)
late = left_on_the_tv()
app.processEvents()
print([laptop.geometry().contains(window.geometry()) for window in (early, late, players)])
"""


def test_the_gms_windows_stay_off_the_players_screen(tmp_path):
    screens = [
        {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768},
        {"name": "tv", "x": 1366, "y": 0, "width": 1920, "height": 1080},
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    env = os.environ | {"QT_QPA_PLATFORM": f"offscreen:configfile={tmp_path / 'screens.json'}"}
    done = subprocess.run([sys.executable, "-c", SCRIPT], env=env, capture_output=True, text=True)
    assert done.stdout.strip() == "[True, True, False]", done.stderr
