"""Checking a name's spelling compares it with every material, so that work must stay bounded."""
import hashlib
import json

from harness import cli


def test_only_the_first_unknown_materials_have_their_spelling_checked(tmp_path):
    unused = [hashlib.sha256(bytes(i)).hexdigest() for i in range(6000)]
    materials = {name: {"color": "#f00"} for name in ["stne", *unused, "watr"]}
    request = tmp_path / "request.json"
    request.write_text(json.dumps({"scene": {"materials": materials}}))
    messages = cli("info", request).stderr.decode()
    assert "the nearest name is stone" in messages and "watr" not in messages
