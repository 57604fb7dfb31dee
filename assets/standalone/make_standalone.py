"""Builds the archive that runs with no Python: `python -m assets.standalone.make_standalone [FOLDER]`."""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from assets.standalone.contents import ROOT, package_folder
from game.base import VERSION


def build(output: Path) -> Path:
    """Returns the archive. Raises OSError and SubprocessError."""
    package_folder("PyInstaller")
    output.mkdir(parents=True, exist_ok=True)
    name = f"stackwright-{VERSION}-{platform.system()}-{platform.machine()}".lower()
    with tempfile.TemporaryDirectory(prefix="stackwright-build-") as scratch:
        places = ["--workpath", str(Path(scratch, "work")), "--distpath", scratch]
        recipe = str(Path(__file__).with_name("stackwright.spec"))
        # `-m` in the checkout is what lets the recipe import our modules.
        subprocess.run([sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places, recipe], cwd=ROOT, check=True)
        _try_out(Path(scratch))
        kind = "zip" if sys.platform == "win32" else "gztar"
        return Path(shutil.make_archive(str(output.resolve() / name), kind, scratch, "Stackwright"))


def _try_out(scratch: Path) -> None:
    """A module that PyInstaller missed shows only when the program runs."""
    program, environment = str(scratch / "Stackwright" / "stackwright"), os.environ | {"STACKWRIGHT_HOME": str(scratch)}
    run = partial(subprocess.run, cwd=scratch, env=environment, stdout=subprocess.DEVNULL, check=True, timeout=120)
    run([program, "simulate", "--games=1", "--pieces=10"])
    with subprocess.Popen([program, "serve", "--port=0"], env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"ws://[\d.:]+", server.stdout.readline() if server.stdout else "")
            if not address:
                raise OSError("its server did not start.")
            join = [program, "join", f"{address[0]}/test", "--bot=greedy", "--pieces=3"]
            with ThreadPoolExecutor() as pool:
                list(pool.map(run, (join, join)))
        finally:
            server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Builds Stackwright for players who have no Python.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="for the archive (default: dist)")
    try:
        archive = build(parser.parse_args().folder)
    except (OSError, subprocess.SubprocessError) as error:
        sys.exit(f"The build failed: {error}")
    print(f"Wrote {archive} ({archive.stat().st_size / 1e6:.0f} MB)")
