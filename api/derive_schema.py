"""Prints the JSON Schema of a request: openapi.yaml's Request, with all that it refers to.
`make schema` keeps the result as request.schema.json, so that a build needs no YAML reader."""
import json
import pathlib
from typing import Any

import yaml

COMPONENTS = "#/components/schemas/"


def derive(api: dict[str, Any]) -> dict[str, Any]:
    schemas = api["components"]["schemas"]
    definitions: dict[str, Any] = {}

    def define(reference: str) -> str:
        name = reference.removeprefix(COMPONENTS)
        if name not in definitions:
            definitions[name] = None  # a schema may lead back to itself
            definitions[name] = copy(schemas[name])
        return f"#/$defs/{name}"

    def copy(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: define(value) if key == "$ref" else copy(value)
                    for key, value in node.items()}
        return [copy(item) for item in node] if isinstance(node, list) else node

    return {"$schema": "https://json-schema.org/draft/2020-12/schema",
            "$comment": "Derived from openapi.yaml by `make schema`.",
            "title": "A voxshot request",
            **copy(schemas["Request"]),
            "$defs": dict(sorted(definitions.items()))}


def lay_out(node: Any, indent: str = "") -> str:
    """JSON in which only long objects are spread over lines."""
    line = json.dumps(node)
    if len(line) <= 120 or not isinstance(node, (dict, list)):
        return line
    inner = indent + "  "
    if isinstance(node, dict):
        members = [f"{inner}{json.dumps(key)}: {lay_out(node[key], inner)}" for key in node]
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if not isinstance(node[0], dict):
        return line
    return "[\n" + ",\n".join(inner + lay_out(item, inner) for item in node) + f"\n{indent}]"


if __name__ == "__main__":
    text = pathlib.Path(__file__).with_name("openapi.yaml").read_text(encoding="utf-8")
    print(lay_out(derive(yaml.safe_load(text))))
