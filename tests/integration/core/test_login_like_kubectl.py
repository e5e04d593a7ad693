"""The real kubectl and the product get the same files and variables, and must be the same user by the same way.

0.0.0.0 stands for a remote server: no client counts it as loopback, yet a connection to it stays on this machine.
Names under .invalid are used only where a proxy must look them up.
"""

import base64
import contextlib
import json
import os
import subprocess
import sys
import time
from types import SimpleNamespace
from urllib.parse import parse_qs

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._kube import auth, deadline, exec_plugin, transport
from ansible_collections.nodecare.core.plugins.module_utils._kube.client import Client
from ansible_collections.nodecare.core.plugins.module_utils._kube.route import is_exempt
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import Forbidden, NodecareError
from ansible_collections.nodecare.core.plugins.plugin_utils._debug.stream import Stream

from tests.lab import certificates, objects, witnesses
from tests.lab.binaries import NEWEST_KUBERNETES, kubernetes_programs
from tests.lab.certificates import write_certificate

EXEC_VERSION = "client.authentication.k8s.io/v1"
PLUGIN = f"""#!{sys.executable}
import json, os, sys
with open(os.environ["HOME"] + "/runs", "a") as runs:
    runs.write("x")
info, status = json.loads(os.environ["KUBERNETES_EXEC_INFO"]), json.loads(sys.argv[1])
if "token" in status:
    status["token"] += os.environ.get("SUFFIX", "") + info["spec"].get("cluster", dict()).get("server", "")
print(json.dumps(dict(kind="ExecCredential", apiVersion="{EXEC_VERSION}", status=status)))
"""


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder, seen = tmp_path_factory.mktemp("keys"), []
    keys = {name: folder / name for name in ("ca.crt", "ca.key", "me.crt", "me.key")}
    write_certificate(keys["ca.crt"], keys["ca.key"])
    write_certificate(keys["me.crt"], keys["me.key"])
    tls = witnesses.server_tls(keys["ca.crt"], keys["ca.key"], keys["me.crt"])
    servers = [witnesses.server(name, seen, None if name == "plain" else tls) for name in ("staging", "prod", "plain")]
    ports = [one.port for one in servers]
    proxies = [
        *(witnesses.http_proxy(name, seen, ports) for name in ("proxy", "other")),
        witnesses.http_proxy("secure", seen, ports, tls),
        witnesses.socks_proxy("socks", seen, ports),
    ]
    with contextlib.ExitStack() as stack:
        ports = {one.name: stack.enter_context(one).port for one in (*servers, *proxies)}
        yield SimpleNamespace(seen=seen, keys=keys, ports=ports, tls=tls)


@pytest.fixture
def home(world, tmp_path):
    """Writes files, in which <name> is a port or a key, and returns an environment that has nothing else."""

    def filled(text):
        for name, path in world.keys.items():
            text = text.replace(f"<{name} base64>", base64.b64encode(path.read_bytes()).decode())
            text = text.replace(f"<{name} text>", path.read_text().replace("\n", "\\\\n"))
        for name, value in {**world.ports, **world.keys, "home": tmp_path}.items():
            text = text.replace(f"<{name}>", str(value))
        return text

    def prepare(files, **variables):
        for name, content in {"bin/login": PLUGIN, **files}.items():
            path = tmp_path / name
            path.parent.mkdir(exist_ok=True)
            content, encoding = content if isinstance(content, tuple) else (content, "utf-8")
            path.write_bytes(filled(content if isinstance(content, str) else json.dumps(content)).encode(encoding))
            path.chmod(0o700)
        variables = {"HOME": "<home>", "KUBECONFIG": "<home>/a", **variables}
        return {name: filled(value) for name, value in variables.items()}

    return prepare


def config(name="staging", user=None, host="127.0.0.1", current=True, entry=None, **cluster):
    entry = entry or name
    cluster = {
        "server": f"https://{host}:<{name}>",
        "certificate-authority": "<ca.crt>",
        **({} if host == "127.0.0.1" else {"tls-server-name": "localhost"}),
        **{key.replace("_", "-"): value for key, value in cluster.items()},
    }
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": entry if current is True else current,
        "clusters": [{"name": entry, "cluster": cluster}],
        "users": [{"name": entry, "user": user or {"token": name}}],
        "contexts": [{"name": entry, "context": {"cluster": entry, "user": entry}}],
    }


def plugin(status, **more):
    head = {"apiVersion": EXEC_VERSION, "interactiveMode": "Never", "command": "bin/login"}
    return {"exec": {**head, "args": [json.dumps(status)], **more}}


def connect(environment, progress=lambda message: None, **options):
    return transport.Transport(auth.Credentials(options, environment, progress), progress)


def by_kubectl(environment):
    """Always the newest: 1.29 still matches the domains in NO_PROXY against the end of an IP address."""
    command = [kubernetes_programs(NEWEST_KUBERNETES) / "kubectl", "get", "--raw=/version"]
    subprocess.run(command, env=environment, cwd="/", stdin=subprocess.DEVNULL, capture_output=True, timeout=120)


def by_request(environment):
    with contextlib.suppress(NodecareError), contextlib.closing(connect(environment)) as connection:
        connection.request("GET", "/version", retry=False)


def by_debug_connection(environment):
    with pytest.raises(NodecareError) as stop:
        Stream(Client(connect(environment)), objects.pod("debug"), ["true"])
    return stop.value


def agreed(world, environment):
    """What the servers and proxies saw, in order, which must be the same for all three clients."""
    accounts = []
    for client in (by_kubectl, by_request, by_debug_connection):
        world.seen.clear()
        client(environment)
        accounts.append(list(dict.fromkeys(world.seen)))
    assert accounts[1] == accounts[0] and accounts[2] == accounts[0]
    return accounts[0]


def bearer(token, *more, server="staging"):
    return [(server, ("authorization", f"Bearer {token}"), *more)]


def jwt(expires):
    return f"e30.{base64.urlsafe_b64encode(json.dumps({'exp': expires}).encode()).decode().rstrip('=')}.c2ln"


def oidc(issuer="https://127.0.0.1:<staging>", **fields):
    given = {"client-id": "cli", "idp-issuer-url": issuer, "idp-certificate-authority": "<ca.crt>", **fields}
    return {"auth-provider": {"name": "oidc", "config": given}}


BOTH = {"KUBECONFIG": "<home>/a:<home>/b"}
STAGING, PROD = bearer("staging"), bearer("prod", server="prod")
CERTIFICATE = {"client-certificate-data": "<me.crt base64>", "client-key-data": "<me.key base64>"}
READER = {"token": "admin", "as": "reader", "as-uid": "7", "as-groups": ["b", "a"], "as-user-extra": {"x/y": ["1"]}}
READER_CLAIMS = [("extra-x%2fy", "1"), ("group", "a"), ("group", "b"), ("uid", "7"), ("user", "reader")]
IN_A_POD = {"KUBERNETES_SERVICE_HOST": "127.0.0.1", "KUBERNETES_SERVICE_PORT": "<prod>"}
CLUSTER_ONLY = {**config(current=""), "users": [], "contexts": []}

KUBECONFIGS = {
    "the first current context": ({"a": config(), "b": config("prod")}, BOTH, STAGING),
    "the only current context": ({"a": config(current=""), "b": config("prod")}, BOTH, PROD),
    "a context of a later file": ({"a": {"current-context": "prod"}, "b": config("prod", current="")}, BOTH, PROD),
    "the first of a name": ({"a": config(entry="x"), "b": config("prod", READER, entry="x")}, BOTH, STAGING),
    "entries of two files": ({"a": CLUSTER_ONLY, "b": config("prod", entry="staging")}, BOTH, bearer("prod")),
    "an empty file": ({"a": "", "b": config("prod")}, BOTH, PROD),
    "missing files": ({"b": config("prod")}, {"KUBECONFIG": ":<home>/a::<home>/b:"}, PROD),
    "a broken file": ({"a": config(), "b": "users: ["}, BOTH, []),
    "an unknown context": ({"a": config(current="gone")}, {}, []),
    "one name twice": ({"a": {**config(), "users": config()["users"] * 2}}, {}, []),
    "in a pod": ({"a": config(), "token": "pod"}, IN_A_POD, STAGING),
    "tabs": ({"a": json.dumps(config(), indent="\t")}, {}, STAGING),
    "utf-16": ({"a": (yaml.safe_dump(config()).replace("\n", "\r\n"), "utf-16")}, {}, STAGING),
    "impersonation": (
        {"a": config(user=READER)},
        {},
        bearer("admin", *((f"impersonate-{key}", value) for key, value in READER_CLAIMS)),
    ),
    "a name that is not ascii": (
        {"a": config(user={"token": "t", "as": "Łucja"})},
        {},
        bearer("t", ("impersonate-user", "Łucja".encode().decode("latin-1"))),
    ),
    "groups with no user": ({"a": config(user={"token": "admin", "as-groups": ["a"]})}, {}, []),
    "a token file": (
        {"sub/a": config(user={"tokenFile": "token"}), "sub/token": "filed\r\n"},
        {"KUBECONFIG": "<home>/sub/a"},
        bearer("filed"),
    ),
    "a file and a token": ({"a": config(user={"tokenFile": "t", "token": "old"}), "t": "new\n"}, {}, bearer("new")),
    "no token file": ({"a": config(user={"tokenFile": "t"})}, {}, []),
    "a token and a password": ({"a": config(user={"token": "t", "username": "u", "password": "p"})}, {}, []),
    "a password": (
        {"a": config(user={"username": "u", "password": "p"})},
        {},
        [("staging", ("authorization", "Basic dTpw"))],
    ),
    "a certificate": ({"a": config(user=CERTIFICATE)}, {}, [("staging", "certificate")]),
    "certificate files and a token": (
        {"a": config(user={"client-certificate": "<me.crt>", "client-key": "<me.key>", "token": "t"})},
        {},
        bearer("t", "certificate"),
    ),
    "an authority inline": (
        {"a": config(certificate_authority="", certificate_authority_data="<ca.crt base64>")},
        {},
        STAGING,
    ),
    "another authority": ({"a": config(certificate_authority="<me.crt>")}, {}, []),
    "another server name": ({"a": config(tls_server_name="api.invalid")}, {}, []),
    "no verification": ({"a": config(certificate_authority="", insecure_skip_tls_verify=True)}, {}, STAGING),
    "no TLS": ({"a": config(server="http://127.0.0.1:<plain>")}, {}, [("plain",)]),
    "a plugin": (
        {"a": config(user=plugin({"token": "t"}, env=[{"name": "SUFFIX", "value": "-x"}]))},
        {"SUFFIX": "-y"},
        bearer("t-x"),
    ),
    "a plugin's certificate": (
        {"a": config(user=plugin({"clientCertificateData": "<me.crt text>", "clientKeyData": "<me.key text>"}))},
        {},
        [("staging", "certificate")],
    ),
    "a plugin and a token": ({"a": config(user={**plugin({"token": "t"}), "token": "own"})}, {}, bearer("own")),
    "a plugin that gives nothing": ({"a": config(user=plugin({}))}, {}, []),
    "a plugin that needs a terminal": ({"a": config(user=plugin({"token": "t"}, interactiveMode="Always"))}, {}, []),
    "oidc": ({"a": config(user=oidc(**{"id-token": jwt(2**32)}))}, {}, bearer(jwt(2**32))),
    "a dropped provider": ({"a": config(user={"auth-provider": {"name": "gcp"}})}, {}, []),
}


@pytest.mark.parametrize(("files", "variables", "expected"), KUBECONFIGS.values(), ids=KUBECONFIGS)
def test_the_server_sees_the_user_that_it_sees_from_kubectl(
    world, home, monkeypatch, tmp_path, files, variables, expected
):
    monkeypatch.setattr(auth, "SERVICE_ACCOUNT_FOLDER", str(tmp_path))
    assert agreed(world, home(files, **variables)) == expected


def test_a_plugin_is_told_of_the_cluster(world, home):
    environment = home({"a": config(user=plugin({"token": "for-"}, provideClusterInfo=True))})
    assert agreed(world, environment) == bearer(f"for-https://127.0.0.1:{world.ports['staging']}")


REMOTE, NAMED = config(host="0.0.0.0"), config(host="api.lab.invalid")
PROXY, OTHER = "http://127.0.0.1:<proxy>", "http://127.0.0.1:<other>"
PROXIED = {"HTTPS_PROXY": PROXY}
ROUTES = {
    "https_proxy": (REMOTE, {"https_proxy": PROXY}, "proxy"),
    "capitals first": (REMOTE, {**PROXIED, "https_proxy": OTHER}, "proxy"),
    "mixed case": (REMOTE, {"Https_Proxy": PROXY}, None),
    "HTTP_PROXY alone": (REMOTE, {"HTTP_PROXY": PROXY, "ALL_PROXY": PROXY}, None),
    "HTTP_PROXY without TLS": (config(server="http://0.0.0.0:<plain>"), {"HTTP_PROXY": OTHER, **PROXIED}, "other"),
    "a loopback server": (config(), PROXIED, None),
    "localhost": (config(host="localhost"), PROXIED, None),
    "no scheme": (REMOTE, {"HTTPS_PROXY": "127.0.0.1:<proxy>"}, "proxy"),
    "a password": (REMOTE, {"HTTPS_PROXY": "http://me:p%40ss%C3%A9@127.0.0.1:<proxy>"}, "proxy"),
    "a user alone": (REMOTE, {"HTTPS_PROXY": "http://me@127.0.0.1:<proxy>/"}, "proxy"),
    "socks": (NAMED, {"HTTPS_PROXY": "socks5://127.0.0.1:<socks>"}, "socks"),
    "socks with a password": (config(proxy_url="socks5://me:p%40ss@127.0.0.1:<socks>"), {}, "socks"),
    "a proxy with TLS": (config(proxy_url="https://127.0.0.1:<secure>"), {}, "secure"),
    "proxy-url and NO_PROXY": (config(proxy_url=OTHER), {**PROXIED, "NO_PROXY": "*"}, "other"),
    "an IPv6 server": (config(host="[::]"), {**PROXIED, "NO_PROXY": "::1,fd00::/8,0.0.0.0/0"}, "proxy"),
    **{
        f"NO_PROXY={exempt}": (REMOTE, {**PROXIED, "NO_PROXY": exempt}, None)
        for exempt in ("0.0.0.0/8", "a.invalid, *", "0.0.0.0", "0.0.0.0:<staging>", "::ffff:0.0.0.0")
    },
    **{
        f"NO_PROXY={exempt}": (server, {**PROXIED, "NO_PROXY": exempt, "no_proxy": "*"}, "proxy")
        for server, exempt in (
            (REMOTE, "10.0.0.0/8,0.0.0.0:1,.0.0,0.0"),
            (NAMED, ".api.lab.invalid,*.api.lab.invalid,b.invalid,lab.invalid:1,*invalid"),
        )
    },
}


@pytest.mark.parametrize(("kubeconfig", "variables", "expected"), ROUTES.values(), ids=ROUTES)
def test_requests_and_the_debug_connection_take_kubectls_way(world, home, kubeconfig, variables, expected):
    *proxies, _server = agreed(world, home({"a": kubeconfig}, **variables))
    assert [proxy[0] for proxy in proxies] == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("server", "entry"),
    [
        *(("api.lab.invalid", entry) for entry in ("*.lab.invalid", ".invalid", "LAB.invalid", "api.lab.invalid:443")),
        *(("[fd00::1]:6443", entry) for entry in ("fd00::/8", "FD00:0::1", "[fd00::1]:6443")),
    ],
)
def test_no_proxy_covers_servers_that_a_test_cannot_reach_directly(server, entry):
    assert is_exempt(f"https://{server}", f"example.invalid, {entry}")


def test_options_outrank_the_kubeconfig_and_the_environment(world, home):
    environment = home({"a": config(user={**CERTIFICATE, "as": "reader"}, proxy_url=PROXY)})
    world.seen.clear()
    connect(environment, api_key="trial", no_proxy="127.0.0.0/8").request("GET", "/")
    assert world.seen == bearer("trial", ("impersonate-user", "reader"))
    connect(environment, proxy=f"127.0.0.1:{world.ports['other']}").request("GET", "/")
    assert world.seen[1][0] == "other"


def test_a_forbidden_exec_is_named_as_such(home):
    assert isinstance(by_debug_connection(home({"a": config()})), Forbidden)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a": config(user={"tokenFile": "t"}), "t": "s3cret\nmore\n"}, "line break"),
        ({"a": config(user=plugin({"token": "s3cret\nmore"}))}, "line break"),
        ({"a": "users:\n\t- token: s3cret"}, "is not valid YAML at line 2"),
        ({"a": "- s3cret"}, "is not a kubeconfig"),
        ({"a": config(current="stagin")}, "Did you mean staging?"),
        ({"a": config(proxy_url="ftp://me:s3cret@127.0.0.1")}, "is not a URL"),
        ({"a": config(proxy_url="http://me:s3cret@127.0.0.1:<plain>")}, "through the proxy http://127.0.0.1:"),
        ({"a": config(user=plugin({}, command="absent", installHint="Install it."))}, "Install it"),
        ({"a": config(user={"token": "revoked"})}, "rejected the credentials"),
    ],
    ids=range(9),
)
def test_an_error_names_the_cause_and_no_secret(home, files, said):
    with pytest.raises(NodecareError) as stop:
        connect(home(files)).request("GET", "/", retry=False)
    assert said in str(stop.value) and "s3cret" not in str(stop.value)


@pytest.mark.parametrize(("seconds", "once"), [(280, True), (-1, False)])
def test_a_plugins_token_is_kept_until_it_expires(home, tmp_path, seconds, once):
    expiry = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + seconds))
    connection = connect(home({"a": config(user=plugin({"token": "t", "expirationTimestamp": expiry}))}))
    assert connection.request("GET", "/").ok and connection.request("GET", "/").ok
    assert ((tmp_path / "runs").read_text() == "x") == once


def test_a_rejected_token_is_read_again_from_the_context_that_the_run_began_with(world, home):
    connection = connect(home({"a": config(user={"token": "revoked"}), "b": config("prod")}, **BOTH))
    home({"a": config(user={"token": "fresh"}, current="prod")})
    assert connection.request("GET", "/").ok and world.seen[-1:] == bearer("fresh")


def test_an_expired_id_token_is_refreshed_and_saved_as_kubectl_does_it(world, home, tmp_path):
    spent = []

    class Issuer(witnesses.Quiet):
        def do_GET(self):
            self.answer(200, {"token_endpoint": f"https://127.0.0.1:{self.server.port}/token"})

        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            known = (form["refresh_token"], form.get("client_id")) == (["first"], ["cli"])
            if known:
                spent.append(form["refresh_token"])
            tokens = {"access_token": "a", "id_token": jwt(2**32), "refresh_token": "second"}
            self.answer(200, tokens) if known else self.answer(401, {"error": "invalid_client"})

    with witnesses.server("issuer", [], world.tls, Issuer) as issuer:
        user = oidc(f"https://127.0.0.1:{issuer.port}", **{"id-token": jwt(1), "refresh-token": "first"})
        for client in (by_kubectl, lambda environment: connect(environment).request("GET", "/")):
            world.seen.clear()
            client(home({"a": config(user=user)}))
            saved = yaml.safe_load((tmp_path / "a").read_text())["users"][0]["user"]["auth-provider"]["config"]
            assert (world.seen[-1:], saved["refresh-token"]) == (bearer(jwt(2**32)), "second")
        environment = home({"a": config(user=user)})
        first, second = connect(environment), connect(environment)
        assert first.request("GET", "/").ok and second.request("GET", "/").ok and spent.count(["first"]) == 3
        connect({**home({"a": config(user=user)}), "K8S_AUTH_PERSIST_CONFIG": "off"}).request("GET", "/")
        assert "second" not in (tmp_path / "a").read_text()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(transport, "REQUEST_SECONDS", 1)
    monkeypatch.setattr(exec_plugin, "PATIENCE_SECONDS", 1)
    monkeypatch.setattr(deadline, "_TICK_SECONDS", 0.01)
    monkeypatch.setattr(deadline.Waiting, "EVERY_SECONDS", 0.01)


@pytest.mark.parametrize(
    "opening",
    [None, b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\nContent-Length: 999999\r\n\r\n"],
    ids=["silence", "an endless header", "an endless body"],
)
def test_a_server_that_never_finishes_is_given_up_on_with_progress_meanwhile(world, home, impatient, opening):
    class Dawdler(witnesses.Quiet):
        def do_GET(self):
            self.wfile.write(opening or b"")
            while not self.server.closed.wait(0.05):
                self.wfile.write(b"x" if opening else b"")

    with witnesses.server("slow", [], world.tls, Dawdler) as slow:
        environment, said = home({"a": config(server=f"https://127.0.0.1:{slow.port}")}), []
        with pytest.raises(transport.Unreachable, match="no complete reply came within 1 s"):
            connect(environment, said.append).request("GET", "/")
        assert said[0].startswith(f"waiting for the API server at https://127.0.0.1:{slow.port}")
        if not (opening or b"").endswith(b"\r\n\r\n"):
            assert "no complete reply came" in str(by_debug_connection(environment))


def test_a_login_command_that_hangs_is_ended(home, impatient):
    hanging, said = plugin({}, command=sys.executable, args=["-c", "import time; time.sleep(200)"]), []
    with pytest.raises(NodecareError, match="did not end within 1 s"):
        connect({**home({"a": config(user=hanging)}), "PATH": os.defpath}, said.append).request("GET", "/")
    assert said[0].startswith("waiting for the login command")


def test_a_login_commands_prompt_is_shown_and_its_child_is_not_waited_for(
    world, home, impatient, monkeypatch, tmp_path
):
    monkeypatch.setattr(exec_plugin, "PATIENCE_SECONDS", 60)
    answer = json.dumps({"apiVersion": EXEC_VERSION, "kind": "ExecCredential", "status": {"token": "t"}})
    # The child lives until the request is over, and the command answers only once its prompt has been shown.
    script = (
        'until_there() { for _ in $(seq 1200); do [ -e "$1" ] && break; sleep 0.1; done; }; '
        'until_there "$0/done" >/dev/null & echo "Open the link" >&2; until_there "$0/shown"; echo "$1"'
    )
    user = plugin({}, command="/bin/sh", args=["-c", script, str(tmp_path), answer])

    def progress(message):
        if message.endswith("says: Open the link"):
            (tmp_path / "shown").touch()

    try:
        assert connect({**home({"a": config(user=user)}), "PATH": os.defpath}, progress).request("GET", "/").ok
    finally:
        (tmp_path / "done").touch()


def test_an_intermediate_authority_is_enough_as_for_kubectl(home, tmp_path):
    intermediate, tls = certificates.server_under_an_intermediate(tmp_path)

    class Answering(witnesses.Quiet):
        def do_GET(self):
            self.answer(200, {})

    with witnesses.server("chained", [], tls, Answering) as server:
        kubeconfig = config()
        kubeconfig["clusters"][0]["cluster"] = {
            "server": f"https://127.0.0.1:{server.port}",
            "certificate-authority": str(intermediate),
        }
        assert connect(home({"a": kubeconfig})).request("GET", "/").ok
