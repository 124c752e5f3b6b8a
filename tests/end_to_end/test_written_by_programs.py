"""What a program that writes requests needs: CSS's colours, and all its mistakes at once."""
import json

from harness import UNLIT, box, cli

FAULTY = {"camra": {}, "camera": {"fov": 500},
          "output": {"quality": "best", "width": 0, "files": ["a.png", "b.png"],
                     "background": "bleu"},
          "scene": {"materials": {"a": {"opacity": 7}}, "actors": [{"mesh": "cub"}],
                    "edits": [{"op": "bx"}, box((0, 0, 0), (1, 1, 1), 3), {"op": "set"}]}}
POINTERS = ["/camra", "/output/quality", "/output/width", "/output/files/0", "/output/files/1",
            "/output/background", "/camera/fov",
            "/scene/materials/a/opacity", "/scene/edits/0/op", "/scene/edits/2",
            "/scene/actors/0/mesh"]


def test_a_colours_name_yields_to_a_materials(server):
    names = ["RebeccaPurple", "red", "snow"]
    scene = {"materials": {"red": {"color": "navy"}},
             "edits": [box((x, 0, 0), (x, 0, 0), name) for x, name in enumerate(names)]}
    front = {"position": [2, 0.5, 9], "projection": "orthographic", "extent": 1}
    color, hit = server.render(scene, front, "color.png", "hit.npy", width=4, height=1,
                               background="gold", **UNLIT)
    assert color[0, [0, 1, 3], :3].tolist() == [[0x66, 0x33, 0x99], [0, 0, 0x80], [255, 215, 0]]
    assert hit[0, 2, 4] == 9


def test_a_refusal_lists_every_mistake(server):
    problem = server.call("POST", "/v1/render", FAULTY).problem(422)
    assert [error["pointer"] for error in problem["errors"]] == POINTERS
    assert problem["errors"][0] == {key: problem[key] for key in ("detail", "pointer")}
    told = cli("render", "-", "-o", "-", input=json.dumps(FAULTY).encode(), status=2).stderr
    assert [line.split(": ")[1] for line in told.decode().splitlines()] == POINTERS


def test_the_list_of_mistakes_has_an_end(server):
    problem = server.call("POST", "/v1/render", {"scene": {"edits": [0] * 5000}}).problem(422)
    assert len(problem["errors"]) == 32
