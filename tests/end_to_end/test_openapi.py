"""Holds api/openapi.yaml and the service against each other, in both directions."""
import re

import jsonschema
import pytest
import yaml

from harness import PROJECT, Server, box
from suites import blank_png
from wire import ENDLESS, MODEL, SMALL, connect, form, metric, post, wait_until

TEXT = (PROJECT / "api/openapi.yaml").read_bytes()
API = yaml.safe_load(TEXT)
OPERATIONS = {(method.upper(), path): operation for path, item in API["paths"].items()
              for method, operation in item.items() if method != "parameters"}
PATH_VALUES = {"view": "top", "z": 0, "x": 0, "y": 0, "file": "main.js"}
SCENE = {**SMALL["scene"], "actors": [{"mesh": "box", "position": [1.5, 2, 2]}]}

# Calls that succeed, as (query, body, headers); a route that is not here needs none of them.
CALLS = {
    ("POST", "/v1/render"): [
        ("", MODEL, {}), ("files=depth.npy", SMALL, {}), ("files=frame.json", SMALL, {}),
        ("files=color.apng&animation.frames=2", SMALL, {}),
        *((f"files={name}&animation.frames=2", SMALL, {}) for name in (
            "info.json", "sheet.json", "transforms.json", "images.txt", "points.ply", "color.gif")),
        *(("files=color.png,depth.png", SMALL, {"Accept": f"application/{kind}"})
          for kind in ("x-tar", "zip", "json"))],
    ("POST", "/v1/probe"): [
        ("", {**SMALL, "scene": SCENE, "points": [[0, 0, 0]],
              "pixels": [[80, row] for row in range(0, 120, 5)]}, {})],
    ("POST", "/v1/batch"): [("", b'{"name": "one"}', {})],
    ("POST", "/v1/compare"): [("", *form(("request", None, SMALL), ("color", None, blank_png()),
                                         ("depth", None, blank_png())))],
    ("POST", "/v1/worlds"): [("", MODEL, {})],
    ("POST", "/v1/worlds/{id}/edits"): [("", {"edits": [box((0, 0, 0), (1, 1, 1), 3)]}, {})],
    ("GET", "/v1/worlds/{id}/render"): [("", None, {}), ("", None, {"If-None-Match": "*"})],
}


def follow(node):
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], API
        for key in keys:
            node = node[key]
    return node


def keys_in_schema(schema):
    schema = follow(schema)
    inner = [*schema.get("properties", {}).values(), *schema.get("oneOf", []),
             *schema.get("anyOf", []), *([schema["items"]] if schema.get("items") else [])]
    return set(schema.get("properties", {})).union(*map(keys_in_schema, inner))


def keys_in_value(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in_value, value.values()))
    return set().union(*map(keys_in_value, value)) if isinstance(value, list) else set()


def hold(operation, reply):
    """Fails unless the reply is described; gives the description of its content."""
    responses = operation["responses"]
    response = follow(responses.get(str(reply.status)) or responses[f"{reply.status // 100}XX"])
    for name, header in response.get("headers", {}).items():
        assert name in reply.headers or not follow(header).get("required"), name
    if "content" not in response:
        assert not reply.body
        return {}
    content = response["content"][reply.headers.get_content_type()]
    if "schema" in content and reply.headers.get_content_type().endswith("json"):
        schema = {**content["schema"], "components": API["components"]}
        jsonschema.Draft202012Validator(schema).validate(reply.json())
    return content


def test_both_sides_have_the_same_routes(server):
    table = (PROJECT / "server/http/routes.c").read_text()
    assert set(re.findall(r'\{"([A-Z]+)",\s+"(/[^"]*)"', table)) == set(OPERATIONS)
    assert server.call("GET", "/openapi.yaml").body == TEXT


@pytest.mark.parametrize("method, path", OPERATIONS)
def test_answers_are_as_described(server, method, path):
    operation = OPERATIONS[method, path]
    address = path.format(id=server.store(MODEL)["id"], **PATH_VALUES)
    statuses = set()
    for query, body, headers in CALLS.get((method, path), [("", None, {})]):
        reply = server.call(method, f"{address}?{query}", body, headers)
        content = hold(operation, reply)
        statuses.add(str(reply.status))
        # A frame's description has keys for every kind of camera, so no one answer has them all.
        if "schema" in content and reply.status < 300 and not path.endswith("/render"):
            # Only a change in a later frame has the first, and only a game's world the second.
            sometimes = {"frame", "items"}
            assert keys_in_schema(content["schema"]) - sometimes <= keys_in_value(reply.json())
    assert statuses <= operation["responses"].keys() and min(statuses).startswith("2")

    refusal = server.call(method, address, {"camera": {"fov": "wide"}})
    assert refusal.status // 100 == 4 or path == "/v1/batch"
    hold(operation, refusal)


def open_objects(schema, place):
    """The places of the objects that list their keys, yet would let others pass."""
    schema = follow(schema)
    closed = "additionalProperties" in schema or "unevaluatedProperties" in schema
    if "properties" in schema and not closed:
        yield place
    for key, inner in schema.get("properties", {}).items():
        yield from open_objects(inner, f"{place}/{key}")
    for inner in (*schema.get("oneOf", []), *schema.get("anyOf", []), schema.get("items") or {}):
        if inner:
            yield from open_objects(inner, place)


def test_no_answer_may_have_a_key_that_is_not_described():
    assert not [place for (_, path), operation in OPERATIONS.items()
                for response in operation["responses"].values()
                for content in follow(response).get("content", {}).values()
                for place in open_objects(content.get("schema", {}), path)]


def test_every_kind_of_error_is_as_described(tmp_path):
    limits = "--workers 1 --queue 1 --max-data 1 --max-pixels 4000000 --token sesame".split()
    with Server(tmp_path, *limits) as strict:
        def refused(status, path, body, method="POST", token="sesame"):
            reply = strict.call(method, path, body, {"Authorization": f"Bearer {token}"})
            assert reply.problem(status)["status"] == status
            hold(OPERATIONS["POST", path], reply)

        refused(400, "/v1/render", b"{")
        refused(401, "/v1/render", SMALL, token="guess")
        refused(403, "/v1/render", {"scene": {"world": {"file": "hut.vox"}}})
        refused(404, "/v1/render", {"scene": {"world": {"id": "0" * 64}}})
        refused(405, "/v1/render", None, "DELETE")
        refused(413, "/v1/render", {"output": {"width": 3000, "height": 3000}})
        refused(415, "/v1/render", b"plain words")
        refused(422, "/v1/render", {"camera": {"fov": -1}})
        refused(507, "/v1/worlds", MODEL)
        endless = post("/v1/render", ENDLESS, "Authorization: Bearer sesame")
        wait_until(lambda: metric(strict, "workers_busy") == 0)
        with connect(strict, endless), connect(strict, endless):
            wait_until(lambda: metric(strict, "workers_busy") == metric(strict, "queue_length") > 0)
            refused(429, "/v1/render", SMALL)
            strict.process.terminate()
            wait_until(lambda: strict.call("GET", "/readyz").status == 503)
            hold(OPERATIONS["GET", "/readyz"], strict.call("GET", "/readyz"))
            refused(503, "/v1/render", SMALL)
