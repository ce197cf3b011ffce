# PyInstaller's recipe for a stand-alone app: `python3 packaging/start.py bundle` writes dist/hexjourney.
import os
import shutil
import sys
from importlib.metadata import distributions, entry_points
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

icon = Path(workpath) / "icon.png"
image = QImage(512, 512, QImage.Format.Format_ARGB32)
image.fill(Qt.GlobalColor.transparent)
with QPainter(image) as painter:
    QSvgRenderer(str(ROOT / "resources/icon.svg")).render(painter)
image.save(str(icon), None)

datas = [(str(ROOT / folder), f"hexjourney/{folder}") for folder in ("resources", "maps", "docs")]
datas += collect_data_files("fonticon_mdi7")
datas += [(str(ROOT / "LICENSE"), ".")]

# Each installed rulebook goes in with its library, and with the metadata through which it is found.
rulebooks = entry_points(group="hexjourney.rulebooks")
for name in {entry.dist.name for entry in rulebooks}:
    datas += copy_metadata(name)
rulebook_modules = []
for package in (entry.load().package for entry in rulebooks):
    datas += collect_data_files(package)
    rulebook_modules += collect_submodules(package)

analysis = Analysis(
    [str(ROOT / "hexjourney/__main__.py")],
    pathex=[str(ROOT)],
    datas=datas,
    # Subcommands, systems and kinds of record are imported by name, and parts of isal, where there is one, from C.
    hiddenimports=collect_submodules("hexjourney") + rulebook_modules + collect_submodules("isal"),
    excludes=["tkinter", "PIL", "pytest", "hypothesis", "mypy", "setuptools", "rich", "pygments"],
)

# Each library that goes in brings its licence.
packed = {os.path.normpath(source) for _, source, _ in (*analysis.pure, *analysis.binaries, *analysis.datas) if source}
for distribution in distributions():
    files = distribution.files or []
    if any(os.path.normpath(file.locate()) in packed for file in files):
        for file in files:
            if ".dist-info" in str(file) and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE", "METADATA")):
                analysis.datas.append((f"licences/{file}", str(file.locate()), "DATA"))

program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="hexjourney",
    icon=None if sys.platform == "linux" else str(icon),
    # One program serves both the window and the subcommands.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
    argv_emulation=sys.platform == "darwin",
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="hexjourney")

if sys.platform == "darwin":
    document = {"CFBundleTypeName": "Hexjourney campaign", "CFBundleTypeExtensions": ["hexj"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name="Hexjourney.app", icon=str(icon), info_plist={"CFBundleDocumentTypes": [document]})
else:
    shutil.copytree(ROOT / "packaging" / sys.platform, Path(DISTPATH) / "hexjourney", dirs_exist_ok=True)
