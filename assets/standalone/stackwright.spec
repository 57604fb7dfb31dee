"""PyInstaller's recipe, which make_standalone.py runs."""

import shutil
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files

from assets.standalone import contents
from assets.standalone.licences import write_licences
from game.base.processes import WINDOWED_NAME
from game.bots import machine_code

# For each level of processor, so that no player waits for a compiler. The best has the highest number.
compiled_bots = []
for level, code in enumerate(machine_code.make(lambda _: None, portable=True)):
    compiled_bots.append(Path(CONF["workpath"], f"bot-{level}.bin"))
    compiled_bots[-1].write_bytes(code.encode())

analysis = Analysis(
    [str(contents.ROOT / "assets/standalone/start.py")],
    pathex=[str(contents.ROOT)],
    hiddenimports=list(contents.modules_imported_by_name()),
    excludes=contents.UNUSED_MODULES,
    datas=[
        *contents.shipped_files(),
        *((str(path), "game/assets/bot") for path in compiled_bots),
        *(file for package in ("blessed", "jinxed", "wcwidth", "chardet") for file in collect_data_files(package)),
        *collect_data_files("fontpkg_chakra_petch"),
    ],
)
analysis.exclude_system_libraries(contents.BUNDLED_SYSTEM_LIBRARIES)
binaries = [entry for entry in analysis.binaries if contents.is_wanted(entry[0])]
# arcade's hook puts its VERSION file in a folder of that name, where arcade cannot read it.
datas = [
    ("arcade/VERSION" if Path(name) == Path("arcade/VERSION/VERSION") else name, source, kind)
    for name, source, kind in analysis.datas
    if contents.is_wanted(name)
]
archive = PYZ(analysis.pure)


def program(name: str, console: bool) -> EXE:
    icon = str(contents.ROOT / "assets/icon/stackwright.ico") if sys.platform == "win32" else None
    return EXE(archive, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)


programs = [program("stackwright", console=True)]
if sys.platform == "win32":
    programs.append(program(WINDOWED_NAME, console=False))
folder = Path(COLLECT(*programs, binaries, datas, name="Stackwright", upx=False).name)
if sys.platform != "win32":
    (folder / WINDOWED_NAME).symlink_to("stackwright")
shutil.copy(contents.ROOT / "LICENSE", folder)
write_licences(
    folder / "licences", [entry[0] for entry in (*analysis.pure, *binaries)], contents.BUNDLED_SYSTEM_LIBRARIES
)
