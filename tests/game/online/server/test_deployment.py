"""The files in docs/deploy, as they are shipped but for their addresses and paths."""

import contextlib
import os
import shutil
import socket
import ssl
import subprocess
import sys

import pytest
from websockets.sync.client import connect

from game.online.address import Address
from game.online.client.visit import Guest, Visit
from tests.support import ROOT
from tests.support.desktop import require, wait_for
from tests.support.server import PATIENCE, game_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the files are for Linux")
DEPLOY = ROOT / "docs" / "deploy"
_AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
    access_log off; include stackwright.conf;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
}
"""


def adapted(name, changes):
    text = (DEPLOY / name).read_text("utf-8")
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def nginx(tmp_path, write, monkeypatch):
    """Starts it in front of two servers, and gives its port. Its certificate is trusted."""
    binary = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    require(binary, "nginx-light")
    require(shutil.which("openssl"), "openssl")
    making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test"
    making += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(making.split(), cwd=tmp_path, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))

    def start(one, other):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        changes = {
            "listen 443": f"listen 127.0.0.1:{port}",
            "listen [::]:443 ssl;": "",
            "/etc/letsencrypt/live/play.example.com": str(tmp_path),
            ":7454 ": f":{one.port} ",
            ":7455 ": f":{other.port} ",
        }
        write("stackwright.conf", adapted("nginx.conf", changes))
        command = [binary, "-p", tmp_path, "-c", write("nginx.conf", _AROUND), "-e", "stderr"]
        process = stack.enter_context(subprocess.Popen(command))
        stack.callback(process.terminate)
        wait_for(lambda: answers(port) or process.poll() is not None)
        assert process.poll() is None
        return port

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture
def visit():
    game, visits = game_of(), []

    def enter(port, room):
        """Once it is in, or has failed."""
        visits.append(guest := Visit(Address("127.0.0.1", port, room, secure=True), Guest("Ann", game)))
        until(lambda: guest.game or guest.end, guest)
        return guest

    yield enter
    for each in visits:
        each.close()


def until(condition, *visits):
    return wait_for(lambda: [each.advance() for each in visits] and condition(), PATIENCE)


def hosts_by_server(servers, port, visit):
    """For each server, the host of one of its rooms."""
    hosts = {}
    for number in range(30):
        before = [server.get("/health") for server in servers]
        host = visit(port, f"room-{number}")
        assert not host.end
        hosts |= {at: host for at, server in enumerate(servers) if server.get("/health") != before[at]}
        if len(hosts) == 2 and number >= 5:
            return hosts[0], hosts[1]
    raise AssertionError("one server got every room")


def test_everyone_in_a_room_meets_and_the_loss_of_one_server_spares_the_others_rooms(program, nginx, visit):
    servers = program(), program()
    port = nginx(*servers)
    doomed, spared = hosts_by_server(servers, port, visit)
    assert [visit(port, doomed.address.room).member for _ in range(4)] == [2, 3, 4, 5]
    guest = visit(port, spared.address.room)
    for each in (spared, guest):
        each.tell(ready=True)
    until(lambda: spared.match and guest.match, spared, guest)

    servers[0].close()
    guest.close()
    until(lambda: spared.match.replay, spared)
    assert (spared.match.winner, spared.cut_at, visit(port, spared.address.room).member) == (0, None, 3)

    # Its rooms do not move, so none is split when it is back.
    for _ in range(2):
        down = visit(port, doomed.address.room).end
        assert down and down.words == f"The server behind wss://127.0.0.1:{port} is down. Try again later."
    again = program("--port", servers[0].port)
    assert until(lambda: doomed.end, doomed).reason == "gone"
    assert [visit(port, doomed.address.room).member for _ in range(2)] == [1, 2]
    assert again.get("/health") == "ok\nrooms 1\n"


def test_a_certificate_that_is_not_trusted_is_a_clear_error(door, nginx, visit, serve, monkeypatch):
    port = nginx(door, serve())
    monkeypatch.delenv("SSL_CERT_FILE")
    assert visit(port, "main").end.words.startswith(f"The certificate of wss://127.0.0.1:{port} cannot be trusted: ")


def test_the_servers_count_the_players_own_address_and_not_one_that_it_claims(door, nginx, serve, caplog):
    caplog.set_level("INFO", "stackwright.server")
    port = nginx(door, serve())
    own = socket.create_connection(("127.0.0.1", port), source_address=("127.0.0.2", 0))
    options = {"sock": own, "ssl": ssl.create_default_context(), "additional_headers": {"X-Real-IP": "192.0.2.1"}}
    with connect(f"wss://127.0.0.1:{port}/main", **options) as client:
        client.send("rubbish")
        client.recv(PATIENCE)
    assert caplog.messages == ["127.0.0.2 refused: invalid"]


def test_systemd_accepts_the_service(write):
    require(shutil.which("systemd-analyze"), "systemd")
    unit = write(
        "stackwright@7454.service",
        adapted("stackwright@.service", {"/opt/stackwright/bin/stackwright": sys.executable}),
    )
    run = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, [line for line in run.stderr.splitlines() if "stackwright" in line]) == (0, [])
