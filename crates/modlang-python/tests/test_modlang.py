"""The installed wheel, against the command that comes with it."""

import importlib.metadata
import io
import json
import math
import pickle
import shutil
import subprocess
import sysconfig
import threading
import zipfile
from pathlib import Path

import pytest

import modlang
from modlang import ceg, clausewitz, decorate, effect, gdl

EXAMPLES = Path(__file__).parents[3] / "examples"
SAVE = EXAMPLES / "clausewitz-data/empires.sav"


def command(*arguments):
    program = shutil.which("modlang", path=sysconfig.get_path("scripts"))
    done = subprocess.run([program, *arguments, "--json"], capture_output=True, check=False)
    return json.loads(done.stdout)


def test_check_gives_what_the_command_gives():
    findings, reply = (
        modlang.check(EXAMPLES / "ceg", notes=True),
        command("check", EXAMPLES / "ceg"),
    )
    assert [(it.code, it.start) for it in findings] == [
        (it["code"], it["start"]) for it in reply["diagnostics"]
    ]
    assert (findings.files, findings.mods[0].language) == (2, "ceg")
    (hang,) = modlang.check([EXAMPLES / "ceg"], select="engine-hang")
    assert hang.severity == "error" and hang.fix.edits


def test_what_cannot_run_raises():
    with pytest.raises(FileNotFoundError):
        modlang.check(EXAMPLES / "missing")
    with pytest.raises(ValueError, match="stellaris"):
        modlang.check(EXAMPLES, game="stelaris")
    with pytest.raises(TypeError, match=r"pathlib\.Path"):
        clausewitz.get(str(SAVE), "country")


@pytest.mark.parametrize(("mode", "flag"), [("group", "group"), ("last", "preserve")])
def test_load_follows_the_json_command(mode, flag):
    expected = command("clausewitz", "json", SAVE, "--duplicate-keys", flag)["result"]
    assert clausewitz.load(SAVE, duplicate_keys=mode) == expected
    assert clausewitz.loads(SAVE.read_bytes(), duplicate_keys=mode) == expected


def test_pairs_keep_their_order():
    pairs = clausewitz.loads("a=1 b=2 a=3", duplicate_keys="key-value-pairs")
    assert pairs == {"type": "obj", "val": [("a", 1), ("b", 2), ("a", 3)]}


def test_a_zipped_save_is_read_and_edited():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("gamestate", "a=1\n")
        archive.writestr("meta", "name=x\n")
    edited = clausewitz.set(packed.getvalue(), "a", 2)
    assert clausewitz.loads(edited) == {"a": 2}
    assert clausewitz.loads(edited, member="meta") == {"name": "x"}


@pytest.mark.parametrize("head", ["", "\ufeff", "EU4txt\n"])
def test_accents_survive_in_any_encoding(head):
    text = head + 'name="Malmö"\r\nsize=1'
    assert clausewitz.loads(text) == {"name": "Malmö", "size": 1}
    assert clausewitz.set(text, "size", 1e-5) == head + 'name="Malmö"\r\nsize=0.00001'


def test_a_file_is_queried_and_edited_in_place(tmp_path):
    save = Path(shutil.copy(SAVE, tmp_path))
    assert clausewitz.set(save, "country/0/name", "New Tellus") == 1
    assert clausewitz.get(save, "country/*/name")[0] == "New Tellus"
    assert clausewitz.set("a=1", "a", "{ 1 2 }", script=True) == "a={ 1 2 }"
    assert clausewitz.set("a=1", "a", True) == "a=yes"
    with pytest.raises(ValueError, match="nowhere"):
        clausewitz.set(save, "nowhere", 1)


def test_errors_carry_their_diagnostics():
    with pytest.raises(modlang.ModlangError, match="unclosed-block") as raised:
        clausewitz.loads("a = { b = 1")
    assert pickle.loads(pickle.dumps(raised.value)).diagnostics[0].line == 1
    with pytest.warns(modlang.ModlangWarning):
        assert clausewitz.loads("a = { b = 1", strict=False) == {"a": {"b": 1}}
    for evaluate, text in [(ceg.eval, "5 - 2"), (effect.eval, "sin("), (gdl.eval, "(+ 1")]:
        with pytest.raises(modlang.ModlangError):
            evaluate(text)


def test_the_other_languages_evaluate():
    assert ceg.eval("3 i2, d0.5", damage=100, count=2) == [[3, 50], [5, 50]]
    assert effect.eval("lerp(t, 10, radius)", {"t": 0.25, "radius": 30}) == 15
    assert math.isinf(effect.eval("1 / t"))
    assert gdl.eval("(define cap 50) (+ cap (150 50))") == [200, 100]
    hamlet = EXAMPLES / "gdl/hamlet.g"
    assert gdl.table(hamlet) == command("gdl", "table", hamlet)["result"]
    table = decorate.table("Spawn:\r\n  TROO AB 10\r\n  loop\r\n")
    assert [state["next"] for state in table["states"]] == [1, 0]
    assert table["states"][0]["offset"] == [0, 0]


def test_other_threads_run_during_long_work(tmp_path):
    (tmp_path / "effects").mkdir()
    (tmp_path / "effects/a.lua").write_text("while true do end")
    checking = threading.Thread(target=modlang.check, args=[tmp_path])
    checking.start()
    turns = 0
    while checking.is_alive():
        checking.join(0.001)
        turns += 1
    assert turns > 5


def test_the_wheel_holds_the_licences():
    texts = {
        file.name: file.read_text()
        for file in importlib.metadata.files("modlang")
        if "licenses" in file.parts
    }
    assert texts.keys() == {"LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY-LICENSES"}
    assert "pyo3 v" in texts["THIRD-PARTY-LICENSES"]
