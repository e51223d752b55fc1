import dataclasses
import json

import pytest

import jarena


def test_reports_have_every_field_of_the_commands_json(program, source, tmp_path):
    program("package", source("ahead(1);"), "--version=1", "--output", tmp_path)
    [jar] = tmp_path.glob("*.jar")
    assert dataclasses.asdict(jarena.check(jar)) == json.loads(program("check", jar, "--json"))
    size = dataclasses.asdict(jarena.codesize(jar, methods=True))
    size["class"] = size.pop("class_")
    assert size == json.loads(program("codesize", jar, "--json", "--methods"))
    refused = jarena.check(jar, division="team")
    assert (refused.ok, refused.findings[0].level) == (False, "error")


@pytest.mark.parametrize("ask", [jarena.check, jarena.codesize])
def test_a_missing_file_is_bad_input(ask, tmp_path):
    with pytest.raises(jarena.BadInput, match=r"absent\.jar.*os error 2"):
        ask(tmp_path / "absent.jar")
