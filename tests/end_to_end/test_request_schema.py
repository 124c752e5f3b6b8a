"""The program, api/openapi.yaml, its JSON Schema and the manual agree on the keys."""
import json
import re
import subprocess
import sys

import jsonschema
import pytest
import yaml

from harness import PROJECT, Server, cli

API = yaml.safe_load((PROJECT / "api/openapi.yaml").read_text())
SCHEMA = (PROJECT / "api/request.schema.json").read_bytes()
MANUAL = "".join((PROJECT / f"docs/{page}.md").read_text()
                 for page in ("request", "blocks", "cameras", "environment", "overlay", "arrays"))
STRANGE = "zzzzzzzz"


def places(schema, wrap):
    """Each schema below a request's, with a function that makes a request around a value of it."""
    if "$ref" in schema:
        schema = API["components"]["schemas"][schema["$ref"].rsplit("/", 1)[1]]
    yield schema, wrap
    for choice in schema.get("anyOf", []) + schema.get("oneOf", []):
        yield from places(choice, wrap)
    for key, member in schema.get("properties", {}).items():
        yield from places(member, lambda value, key=key: wrap({**variant(schema), key: value}))
    if "items" in schema:
        yield from places(schema["items"], lambda value: wrap([value]))
    if isinstance(schema.get("additionalProperties"), dict):
        yield from places(schema["additionalProperties"], lambda value: wrap({"x": value}))


def variant(schema):
    return {key: member["const"] for key, member in schema["properties"].items()
            if "const" in member}


def first_places():
    """Each schema once, where it first appears."""
    found = {}
    for schema, wrap in places(API["components"]["schemas"]["Request"], lambda value: value):
        found.setdefault(id(schema), (schema, wrap))
    return list(found.values())


PLACES = first_places()
EXAMPLES = [wrap(example) for schema, wrap in PLACES for example in schema.get("examples", [])
            if isinstance(example, dict)]
EXAMPLES += [json.loads(text) for text in re.findall(r"```json\n(.*?)```", MANUAL, re.S)]


def offered(body):
    told = cli("info", "-", input=json.dumps(body).encode(), status=2).stderr.decode()
    return set(told.strip().split("use one of ")[1].split(", "))


def test_the_program_offers_the_keys_and_the_choices_of_the_schema():
    by_place = {}
    for schema, wrap in PLACES:
        if "properties" in schema:
            body, words = wrap({**variant(schema), STRANGE: 0}), schema["properties"]
        elif "enum" in schema and "sky" not in schema["enum"]:
            body, words = wrap(STRANGE), schema["enum"]
        else:
            continue
        by_place.setdefault(json.dumps(body), set()).update(words)
    assert len(by_place) > 40
    for body, words in by_place.items():
        assert offered(json.loads(body)) == words, body
        assert [word for word in words
                if not re.search(rf"[`\"]{re.escape(word)}[`\"]|\.{re.escape(word)}\b", MANUAL)
                and not re.fullmatch("[xyz]+", word)] == []


def test_the_served_schema_is_the_derived_one_and_needs_no_token(tmp_path):
    derived = subprocess.check_output([sys.executable, PROJECT / "api/derive_schema.py"])
    assert SCHEMA == derived, "run make schema"
    jsonschema.Draft202012Validator.check_schema(json.loads(SCHEMA))
    with Server(tmp_path, "--token", "secret") as server:
        assert server.call("GET", "/request.schema.json").expect(200).body == SCHEMA


def assert_valid(body):
    jsonschema.Draft202012Validator(json.loads(SCHEMA)).validate(body)


@pytest.mark.parametrize("body", [
    {"camra": {}}, {"camera": {"fov": 180}}, {"camera": {"position": [1, 2]}},
    {"output": {"quality": "best"}}, {"output": {"width": 0}}, {"output": {"files": ["a.exr"]}},
    {"scene": {"environment": {"hour": 25}}}, {"scene": {"materials": {"a": {"color": "#ff"}}}},
    {"scene": {"edits": [{"op": "box", "from": [0, 0, 0], "material": 1}]}},
    {"scene": {"edits": [{"op": "set", "at": [0, 0.5, 0], "material": 1}]}}], ids=json.dumps)
def test_the_schema_refuses_what_the_program_does(body):
    cli("render", "-", "-o", "-", input=json.dumps(body).encode(), status=2)
    with pytest.raises(jsonschema.ValidationError):
        assert_valid(body)


@pytest.mark.parametrize("body", EXAMPLES)
def test_an_example_is_valid_and_renders(body):
    assert_valid(body)
    assert cli("render", "-", "-o", "-", "--width", 32, "--height", 24,
               input=json.dumps(body).encode()).stdout


def test_the_example_scenes_are_valid():
    scenes = list(PROJECT.glob("scenes/**/*.json"))
    assert scenes
    for scene in scenes:
        assert_valid(json.loads(scene.read_text()))
