"""Who the service lets in: the Host and Origin headers, and --open."""
import pytest

from harness import Server, cli, spare_port
from wire import MODEL


@pytest.mark.parametrize("host, status", [
    *((host, 200) for host in (
        "localhost", "LOCALHOST.:80", "app.localhost", "voxshot:8080", "10.1.2.3:80", "[::1]:8080",
        "voxshot.maps.svc", "voxshot.maps.svc.cluster.local", "host.docker.internal:8080")),
    *((host, 403) for host in (
        "other.example", "localhost.other.example", "127.0.0.1.other.example:8080", "svc.example",
        "example.", "a" * 300 + ".example"))])
def test_only_names_that_no_outside_site_can_own_are_served(server, host, status):
    reply = server.call("GET", "/v1/worlds", None, {"Host": host}).expect(status)
    assert status == 200 or "--host" in reply.json()["detail"]
    server.call("GET", "/readyz", None, {"Host": host}).expect(200)


@pytest.mark.parametrize("origin, host, status", [
    ("http://localhost:8080", "localhost:8080", 201), ("https://voxshot", "voxshot:443", 201),
    ("http://[::1]:8080", "[::1]:8080", 201), ("http://localhost:3000", "localhost:8080", 403),
    ("https://other.example", "localhost", 403), ("null", "localhost", 403)])
def test_only_its_own_pages_may_call_it(server, origin, host, status):
    server.call("POST", "/v1/worlds", MODEL, {"Origin": origin, "Host": host}).expect(status)


def test_names_are_allowed_by_flag_variable_or_token(tmp_path):
    with Server(tmp_path, "--host", "a.example", "--host", "B.example:8443",
                env={"VOXSHOT_HOST": "c.example, d.example"}) as named:
        statuses = [named.call("GET", "/", None, {"Host": f"{name}.example"}).status
                    for name in ("a", "b", "c", "d", "e", "x.a")]
        assert statuses == [200] * 4 + [403] * 2
    with Server(tmp_path, "--token", "sesame") as guarded:
        headers = {"Host": "e.example", "Authorization": "Bearer sesame"}
        guarded.call("GET", "/v1/worlds", None, headers).expect(200)
    assert b"--listen" in cli("serve", "--host", "0.0.0.0", status=2).stderr


@pytest.mark.parametrize("flags, variable, allowed", [
    ([], "", False), ([], "false", False), ([], "1", True), (["--open"], "", True),
    (["--token", "sesame"], "", True)])
def test_beyond_loopback_listing_and_deleting_must_be_allowed(tmp_path, flags, variable, allowed):
    port, token = spare_port(), {"Authorization": "Bearer sesame"}
    with Server(tmp_path, "--listen", f":{port}", *flags, port=port,
                env={"VOXSHOT_OPEN": variable}) as wide:
        world = wide.call("POST", "/v1/worlds", MODEL, token).expect(201).headers["Location"]
        wide.call("GET", world, None, token).expect(200)
        wide.call("GET", "/v1/worlds", None, token).expect(200 if allowed else 403)
        wide.call("DELETE", world, None, token).expect(204 if allowed else 403)
