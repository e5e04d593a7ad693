"""Finding secrets in text. It uses only the standard library, as a node masks its own logs before it sends them."""

from __future__ import annotations

import base64
import re

REDACTED = "REDACTED"

# What a name ends with, if its value is secret. The weaker words also stand in prose: "failed to get token: timeout".
_ALWAYS = (
    r"pass(?:word|wd|phrase)\d?|(?:secret|private|access|account|api|auth|client|license|encryption|certificate)[_.-]?key"
    r"(?:[_-]?data)?|[_.-](?:secret|token|pass|pwd|psk)|(?-i:[a-z](?:Secret|Token))|authorization|cookie"
)
_WEAKER = r"secret|token|credentials?|(?<![a-z])(?:pass|pwd|psk|sig|signature|auth)"
SECRET_NAME = re.compile(rf"(?:{_ALWAYS}|{_WEAKER})$", re.IGNORECASE)

_QUOTE = r"""\\{0,7}["']"""
_VALUE = (
    rf"(?:(?P<quote>{_QUOTE})(?P<quoted>[^\n]{{0,4096}}?)(?=(?<!\\)(?P=quote)|$)"
    # Mount options, queries and connection strings go on with the next name.
    r"""|(?P<bare>(?:(?![,;&][\w.-]{1,64}=|\\{1,7}["'n])[^\s"'])(?:(?![,;&][\w.-]{1,64}=|\\{1,7}["'n])[^\s"])*))"""
)
_NAMED = re.compile(
    rf"(?:(?P<always>{_ALWAYS})|{_WEAKER})(?P<sign>(?:{_QUOTE})? ?(?::|=|%3D) ?|(?= )(?P<flag> ))"
    rf"(?:(?:Bearer|Basic|Token) )?{_VALUE}",
    re.IGNORECASE | re.MULTILINE,
)
_FLAG = re.compile(r"(?:^|\s)--?[\w-]*$")
_NO_SECRET = re.compile(
    rf"true|false|null|none|yes|no|unknown|unauthorized|<nil>|<none>|<redacted>|\*+|{REDACTED}", re.IGNORECASE
)
_OBJECT_NAME = re.compile(r"[a-z0-9-]{1,63}/[a-z0-9.-]{1,253}")
_CLOSING = ".,;:)]}'"

_HOST = r"(?!sha\d{3}:)(?=[\w\[])"  # An image's digest follows an @ too.
_LOGIN_IN_URL = re.compile(
    rf"""(?<=://)(?:[^\s/:@"]{{0,256}}:(?!\d{{1,5}}/)[^\s"]{{0,256}}|[^\s/"]{{1,512}})(?=@{_HOST})"""
)
_BARE_LOGIN = re.compile(rf"""(?<![\w.%/@-])[\w.%-]{{1,64}}:(?!/)[^\s"]{{1,256}}(?=@{_HOST}(?![\w:.-]*\.service))""")
_LOGIN_OPTION = re.compile(
    r"(?:(?<=\s-u )|(?<=--user )|(?<=--creds )|(?<=--creds=)|(?<=--user=))[^\s:]{1,64}:\S{1,256}"
)
_PRIVATE_KEY = re.compile(
    r"-----BEGIN[A-Z %0-9+]{0,40}PRIVATE(?:[ +]|%20)KEY.*?(?:-----END[A-Z %0-9+]{0,50}-----|\Z)", re.DOTALL
)
_FILE_CONTENT = re.compile(r"""(?<=\bdata:)[\w/;=+-]{0,64},[^\s"]+""")  # As Ignition holds a file.
_TOKENS = re.compile(
    r"(?<![A-Za-z0-9])(?:"
    + "|".join(
        (
            r"eyJ[\w+/=-]{12,}(?:\.[\w-]*){0,4}",  # A JSON Web Token, or other JSON in base64.
            r"sha256~[\w-]{8,}",  # OpenShift
            r"[a-z0-9]{6}\.(?=[a-z]*\d)[a-z0-9]{16}(?![\w-]|\.\w)",  # kubeadm
            r"K10[0-9a-f]{32,}::\S+",  # k3s and RKE2
            r"(?:AKIA|ASIA)[A-Z0-9]{16}",  # AWS
            r"AIza[\w-]{30,}|ya29\.[\w.-]{20,}",  # Google
            r"gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}",
            r"xox[a-z]-[\w-]{10,}|(?<=hooks\.slack\.com/)[\w/]{10,}",
            r"hv[sb]\.[\w-]{20,}",  # Vault
            r"(?<=[Bb]earer )(?=\S*\d|\S{20})[\w.~+/=-]{8,}",
            r"(?<=Basic )(?=\S*[\d=A-Z]\S*[\d=A-Z])[A-Za-z0-9+/]{8,}={0,2}",
            r"\$(?:[156y]|2[aby])\$[\w./$=]{16,}",  # A password's hash
        )
    )
    + ")"
)
_BASE64 = re.compile(
    r"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{48,}(?:(?:\s|\\n)[A-Za-z0-9+/]{48,})*(?:(?:\s|\\n)[A-Za-z0-9+/]+(?==))?={0,2}"
)
# DER's headers for a key in PKCS #1, SEC 1 and PKCS #8, which a cut may have parted from its BEGIN line.
_KEY_IN_DER = re.compile(rb"\x30(?:\x82..|\x81.|.)\x02\x01[\x00\x01][\x02\x04\x30]", re.DOTALL)
_HINT = re.compile(r"(?i)pass|pwd|psk|secret|token|key|credential|auth|sig|cookie")


def masked(text: str) -> str:
    """With each secret replaced. Masking the result again changes nothing."""
    if len(text) < 8:
        return text
    if "-----BEGIN" in text:
        text = _PRIVATE_KEY.sub(REDACTED, text)
    if "data:" in text:
        text = _FILE_CONTENT.sub(f",{REDACTED}", text)
    if "@" in text:
        text = _BARE_LOGIN.sub(REDACTED, _LOGIN_IN_URL.sub(REDACTED, text))
    if " -" in text:
        text = _LOGIN_OPTION.sub(REDACTED, text)
    text = _BASE64.sub(_unless_harmless, _TOKENS.sub(REDACTED, text))
    return _without_named_values(text) if _HINT.search(text) else text


def _without_named_values(text: str) -> str:
    parts, done, start = [], 0, 0
    while found := _NAMED.search(text, start):
        part = "quoted" if found["quote"] else "bare"
        value = found[part] if found["quote"] else found[part].rstrip(_CLOSING)
        if _is_secret(found, value):
            parts += [text[done : found.start(part)], REDACTED]
            done = start = found.start(part) + len(value)
        else:
            start = found.end("sign")  # The value may itself hold a name with a secret.
    return "".join([*parts, text[done:]])


def _is_secret(found: re.Match[str], value: str) -> bool:
    if not value or _NO_SECRET.fullmatch(value):
        return False
    if found["flag"]:
        before = found.string[max(found.start() - 64, 0) : found.start("flag")]
        if _FLAG.search(before):
            return not value.startswith("-")
        # As in .netrc, or: invalid password "..."
        return found[0].lower().startswith("password") and bool(found["quote"] or _looks_random(value))
    if found["sign"][0] in "\\\"'" and not found["quote"]:
        return _looks_random(value)  # Go quotes a URL before its error: Post ".../token": EOF
    if found[0].lower() == "authorization: server":
        return False  # A registry's refusal: may require authorization: server message: ...
    if found["sign"].startswith(": ") and not found["quote"] and not found[0].lower().startswith(("pass", "authoriz")):
        is_a_field = found["always"] and not re.match(r" [a-z]", found.string[found.end() : found.end() + 2])
        return bool(is_a_field) or _looks_random(value)
    # klog names a Secret so.
    return bool(found["always"]) or not _OBJECT_NAME.fullmatch(value)


def _looks_random(value: str) -> bool:
    is_a_place = "://" in value or value.startswith("/") or _OBJECT_NAME.fullmatch(value)
    return not is_a_place and len(value) >= 6 and (len(value) >= 20 or any(char.isdigit() for char in value))


def _unless_harmless(found: re.Match[str]) -> str:
    """Digests, certificates and certificate requests are base64 too, and stay."""
    digits = re.sub(r"\s|\\n|=", "", found[0])
    for skipped in range(4):  # A cut may have taken its start.
        whole = digits[skipped:]
        content = base64.b64decode(whole[: len(whole) // 4 * 4])
        if b"PRIVATE KEY" in content or (not skipped and _KEY_IN_DER.match(content)):
            return REDACTED
        if content.isascii() and b"-----BEGIN" not in content and masked(text := content.decode()) != text:
            return REDACTED
    return found[0]
