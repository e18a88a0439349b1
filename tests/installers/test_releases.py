import json
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from dataclasses import replace
from importlib import metadata
from pathlib import Path

import pytest

from installers import build, contents, licensing, packing
from lime_desktop import bundled
from lime_desktop.__main__ import input_method
from lime_desktop.inference.cpu_check import X86_FEATURES
from lime_desktop.inference.model_folder import ModelFolder

IS_X86_LINUX = (sys.platform, platform.machine()) == ("linux", "x86_64")


@pytest.fixture
def release(tmp_path, model_folder):
    """Lime's code with what a release adds to it. Gives a function that runs a command there."""
    package = tmp_path / "site" / "lime_desktop"
    (resources := package / "resources").mkdir(parents=True)
    for mirror, real in ((package, Path(bundled.__file__).parent), (resources, bundled.path(""))):
        for file in real.iterdir():
            (mirror / file.name).symlink_to(file)
    features = build.processor_features(sys.platform, platform.machine())
    (resources / "release.toml").write_text(f"processor = {features}")
    (resources / "models").mkdir()
    for card in ModelFolder(model_folder).installed():
        ModelFolder(resources / "models").put(card)
        (resources / "models" / card.file).symlink_to(model_folder / card.file)

    def run(*arguments, **variables):
        variables |= {name: str(tmp_path / name) for name in ("LIME_HOME", "LIME_MODELS")}
        done = subprocess.run(
            [sys.executable, "-m", "lime_desktop", *arguments, "--json"],
            cwd=package.parent,
            env=os.environ | variables | {"LIME_PASSPHRASE": "correct horse"},
            capture_output=True,
        )
        return json.loads(done.stdout)

    return run


def in_use(listed):
    return {model["title"] for model in listed if model["in_use"]}


def test_bundled_models_serve_until_the_writers_own_copy_is_whole(release, tmp_path, model_folder):
    (own := tmp_path / "LIME_MODELS").mkdir()
    card = replace(ModelFolder(model_folder).find("compact"), title="Mine")
    ModelFolder(own).put(card)
    assert in_use(release("models", "list")) == {"MiniLM multilingual", "SmolLM2 135M"}
    (own / card.file).symlink_to(model_folder / card.file)
    assert release("models", "use", "compact")["title"] == "Mine"


@pytest.mark.skipif(not IS_X86_LINUX, reason="glibc can hide a feature of these processors")
def test_an_older_processor_is_explained_and_lime_works_without_models(release):
    older = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA"}
    assert in_use(release("models", "list", **older)) == set()
    refusal = release("models", "install", "compact", **older)["error"]
    assert refusal["code"] == "processor_lacks"
    assert "lacks AVX2, FMA," in refusal["message"]
    assert release("doctor", **older)["status"]["index"] == "words"
    assert release("write", "A note on rye", **older)["error"]["code"] == "processor_lacks"


@pytest.mark.parametrize(
    ("system", "machine", "state"),
    [("linux", "x86_64", "ON"), ("win32", "AMD64", "ON"), ("darwin", "arm64", "OFF")],
)
def test_llama_cpp_is_told_each_feature_and_never_to_suit_the_builder(system, machine, state):
    options = build.cmake_options(build.processor_features(system, machine))
    assert {"-DGGML_NATIVE=OFF", *(f"-DGGML_{f}={state}" for f in X86_FEATURES)} <= set(options)


@pytest.mark.parametrize(
    ("desktop", "module", "by_portal"),
    [
        ({}, None, False),
        ({"XMODIFIERS": "@im=ibus"}, "ibus", False),
        ({"XMODIFIERS": "@im=fcitx"}, "ibus", True),
        ({"QT_IM_MODULE": "fcitx5", "WAYLAND_DISPLAY": "w"}, "ibus", True),
        ({"XMODIFIERS": "@im=fcitx", "WAYLAND_DISPLAY": "w"}, None, False),
        ({"QT_IM_MODULES": "wayland;fcitx", "WAYLAND_DISPLAY": "w"}, None, False),
        ({"QT_IM_MODULE": "compose", "XMODIFIERS": "@im=fcitx"}, None, False),
    ],
)
def test_the_desktops_input_method_is_reached_through_ibus(desktop, module, by_portal):
    chosen = input_method(desktop)
    assert (chosen.get("QT_IM_MODULE"), "IBUS_USE_PORTAL" in chosen) == (module, by_portal)


def test_qt_is_trimmed_to_what_the_window_uses():
    plugins = "PySide6/Qt/plugins"
    used = [
        f"{plugins}/platforminputcontexts/libibusplatforminputcontextplugin.so",
        f"{plugins}/platforms/libqxcb.so",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/Qt/translations/qtbase_zh_CN.qm",
        "PySide6/Qt/lib/libQt6Svg.so.6",
    ]
    unused = [
        f"{plugins}/platforminputcontexts/libqtvirtualkeyboardplugin.so",
        "PySide6/Qt/translations/qtbase_de.qm",
        "PySide6/Qt/lib/libQt6Quick.so.6",
    ]
    entries = [(place, str(contents.SITE / place), "BINARY") for place in used + unused]
    assert [place for place, _, _ in contents.trimmed(entries)] == used


def test_a_licence_is_given_for_what_is_shipped_and_for_nothing_else():
    source = metadata.distribution("pypdf").locate_file("pypdf/__init__.py")
    model = ("lime_desktop/resources/models/compact.gguf", "compact.gguf", "DATA")
    notices = licensing.notices([("pypdf", str(source), "PYMODULE"), model])
    assert all(words in notices for words in ("\npypdf ", "Mathieu Fenniak", "SmolLM2"))
    assert not any(words in notices for words in ("\nnumpy ", "MiniCPM"))


def test_code_that_a_package_took_from_others_has_their_licence():
    source = metadata.distribution("mdit-py-plugins").locate_file("mdit_py_plugins/__init__.py")
    notices = licensing.notices([("mdit_py_plugins", str(source), "PYMODULE")])
    assert all(words in notices for words in ("ExecutableBookProject", "Vitaly Puzrin"))


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [("GPL-3.0-only", "under the GPL"), ("LGPL-3.0-only OR GPL-3.0-only", "brings no licence")],
)
def test_a_package_under_the_gpl_or_with_no_licence_stops_the_build(tmp_path, terms, refusal):
    (about := tmp_path / "rye-1.dist-info").mkdir()
    (about / "METADATA").write_text(f"Name: rye\nVersion: 1\nLicense-Expression: {terms}\n")
    (about / "RECORD").write_text("rye.py,,\n")
    (tmp_path / "rye.py").touch()
    with pytest.raises(licensing.LicenceError, match=refusal):
        licensing.notices([("rye", str(tmp_path / "rye.py"), "PYMODULE")], tmp_path)


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="it needs Debian's tools")
def test_the_linux_packages_are_open_to_all_and_run_nothing_when_removed(tmp_path):
    (app := tmp_path / "app" / "_internal").mkdir(parents=True)
    (app / "LICENCES.txt").touch(0o600)
    shutil.copy("/bin/true", app.parent / "lime")
    deb = packing.deb(app.parent, tmp_path, tmp_path / "scratch")
    subprocess.run(["dpkg-deb", "--raw-extract", deb, root := tmp_path / "root"], check=True)
    assert [file.name for file in (root / "DEBIAN").iterdir()] == ["control"]
    assert "Depends: libc6 (>=" in (root / "DEBIAN/control").read_text()
    assert "fonts-noto-color-emoji" in (root / "DEBIAN/control").read_text()
    assert (root / "usr/bin/lime").readlink() == Path("/opt/lime/lime")
    assert (root / "opt/lime/_internal/LICENCES.txt").stat().st_mode & 0o004

    with tarfile.open(packing.archive(app.parent, tmp_path)) as archive:
        archive.extractall(moved := tmp_path / "my apps", filter="data")
    menu = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([moved / "lime/add-to-menu"], env=menu, check=True)
    assert f'Exec="{moved}/lime/lime"' in (tmp_path / "applications/lime.desktop").read_text()
