"""Secrets and templates to plant in what a cluster says, and finding them again in what the product wrote."""

import base64
import re
import string

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

# VALUE stands for the part that must not get out.
SHAPES = (
    *(
        "http://proxy:VALUE@proxy.example.com:3128",
        "https://me:p@VALUE@example.com/a",
        "s3://me:a/VALUE@example.com",
    ),
    *("HTTPS_PROXY=me:VALUE@proxy.example.com:3128", "https://VALUE@git.example.com/repo", "curl -u me:VALUE x"),
    *("password=VALUE", "-o username=me,password=VALUE,vers=3.0", "name=admin,secret=VALUE", "password: VALUE"),
    *("rd.iscsi.password=VALUE", "netroot=iscsi:me:VALUE@192.0.2.1::::iqn.2020", "K3S_CLUSTER_SECRET=VALUE"),
    *("client-secret: VALUE", '{"client_secret": "VALUE"}', '{\\"apiKey\\":\\"VALUE\\"}', 'PASSWORD="two VALUE"'),
    *("--token VALUE", "--api-key=VALUE", "Authorization: Bearer VALUE", "with Bearer VALUE", "token: VALUE"),
    *("eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiJtZSJ9.VALUE", "sha256~VALUE", "ghp_VALUE", "xoxb-12-VALUE"),
    *("https://a.example.com/b?sv=1&sig=VALUE&se=2", "AccountKey=VALUE==;Suffix=x", "AWS_SECRET_ACCESS_KEY=VALUE"),
    *('"source":"data:,VALUE"', '{"auths":{"a":{"auth":"VALUE"}}}', "Server=db;Pwd=VALUE;", "psk=VALUE"),
)
TEMPLATES = (
    "{{ 6 * 7 }}",
    "{% set a = 1 %}",
    "{# a #}",
    "{{{ 1 }}}",
    "\\x7b\\x7b 6 * 7 \\x7d\\x7d",
    "#jinja2:trim_blocks:1",
)
_LIVE_TEMPLATE = re.compile(r"\{[{%#]|#jinja2:|ansible-playbook [^\n]*\\x7b")
_PIECE = 10  # A cut may let out only a part.


class Planter:
    def __init__(self, dice):
        self._dice, self._pieces = dice, set()

    def secret(self, shape=None):
        if shape is None and self._dice.random() < 0.1:
            return self._private_key()
        value = "".join(self._dice.choices(string.ascii_letters + string.digits, k=23)) + "7"
        self._remember(value)
        return (shape or self._dice.choice(SHAPES)).replace("VALUE", value)

    def text(self):
        """A secret and a template. Half are long enough to be cut somewhere."""
        before, after = (" ".join(["word"] * self._dice.choice([0, self._dice.randrange(90)])) for _side in range(2))
        return " ".join(filter(None, (before, self.secret(), self._dice.choice(TEMPLATES), after)))

    def leaks(self, output):
        runs = re.findall(rf"[A-Za-z0-9+/]{{{_PIECE},}}", output)
        secrets = [run for run in runs if any(run[n : n + _PIECE] in self._pieces for n in range(len(run)))]
        found = [*secrets, *_LIVE_TEMPLATE.findall(output)]
        return [output[max(output.index(one) - 80, 0) : output.index(one) + 40] for one in found[:3]]

    def _private_key(self):
        key = ec.derive_private_key(self._dice.getrandbits(250) + 1, ec.SECP256R1())
        pem = key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        text = self._dice.choice([pem.decode(), pem.decode().replace("\n", "\\n"), base64.b64encode(pem).decode()])
        self._remember(text[100:150])
        return text

    def _remember(self, value):
        self._pieces.update(value[n : n + _PIECE] for n in range(len(value) - _PIECE + 1))
