"""Reading one variable's value, however it was typed: AWX surveys and -e send only text."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import yaml

from ...module_utils._model.encoding import without_marks
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.options import as_switch, checked_limit
from ...module_utils._model.settings import Form, Setting
from ...module_utils._model.text import listed, suggestion
from .._controller import plain


def is_blank(value: Any) -> bool:
    """As a survey sends a question that was not answered."""
    return value is None or (isinstance(value, str) and not value.strip())


def parsed(setting: Setting, value: Any) -> Any:
    name, form = setting.variable, setting.form
    if form is Form.WORDS:
        return tuple(as_list(name, value, setting.choices))
    if form is Form.SELECTORS:
        return tuple(str(one) for one in (value if isinstance(value, list) else [value]) if not is_blank(one))
    if form is Form.DATA:
        return _entries(name, as_structure(name, value))
    if form is Form.LOGIN and isinstance(value, dict):
        return value
    if isinstance(value, (list, dict)):
        raise NodecareError(f"{name} is a list or a mapping, but takes a single value ({form.value}).")
    if setting.choices and (text := str(value).strip()) not in setting.choices:
        raise NodecareError(f"{name} is {text!r}, but its choices are {listed(setting.choices)}.")
    return _single(name, form, str(value).strip())


def _single(name: str, form: Form, text: str) -> Any:
    if form is Form.SWITCH:
        if (switch := as_switch(text)) is None:
            raise NodecareError(f"{name} is {text!r}. Give true or false.")
        return switch
    if form in (Form.SECONDS, Form.NUMBER):
        if not re.fullmatch(r"-?\d{1,9}" if form is Form.NUMBER else r"\d{1,9}", text):
            wanted = "a whole number" if form is Form.NUMBER else "whole seconds, such as 300"
            raise NodecareError(f"{name} is {text!r}. Give {wanted}.")
        return int(text)
    if form is Form.LIMIT:
        return checked_limit(name, text)
    return os.path.abspath(os.path.expanduser(text)) if form is Form.PATH else text


def _entries(name: str, value: Any) -> tuple[Any, ...]:
    if value and not (isinstance(value, list) and all(isinstance(entry, dict) for entry in value)):
        raise NodecareError(f"{name} must be a list of mappings, as YAML text or in a .yml file.")
    return tuple(value or ())


def as_list(name: str, value: Any, choices: Sequence[str] = ()) -> list[str]:
    if isinstance(value, (dict, bool)):
        raise NodecareError(f"{name} must be a list, or words separated by commas.")
    parts = value if isinstance(value, list) else [] if value is None else [value]
    # Brackets and quotes are dropped too: -e name=[a,b] arrives as that text.
    found = [word for part in parts for word in re.split(r"""[\s,;\[\]'"]+""", without_marks(str(part))) if word]
    for word in found:
        if choices and word not in choices:
            raise NodecareError(
                f"{name} has {word!r}, but its choices are {listed(choices, 16)}.{suggestion(word, choices)}"
            )
    return list(dict.fromkeys(found))


def as_structure(name: str, value: Any) -> Any:
    """Text is YAML, as a survey's text area gives it, or the path of a file that holds it."""
    return _from_text(name, value) if isinstance(value, str) else value


@lru_cache(maxsize=64)  # Thousands of hosts may name one file.
def _from_text(name: str, text: str) -> Any:
    try:
        if not re.fullmatch(r"[^\n{\[]+\.(ya?ml|json)", text.strip(), re.IGNORECASE) or ": " in text:
            return _unwrapped(name, yaml.safe_load(text))
        with open(os.path.expanduser(text.strip()), "rb") as file:
            documents = [_unwrapped(name, one) for one in yaml.safe_load_all(file) if one is not None]
        if all(isinstance(one, list) for one in documents):
            return [entry for one in documents for entry in one] or None
        return documents[0] if len(documents) == 1 else documents
    except OSError as error:
        raise NodecareError(f"Cannot read {text}, which {name} names: {error.strerror}. Correct the path.") from None
    except yaml.reader.ReaderError:
        raise NodecareError(f"{name} holds bytes that are not text. Save the file as UTF-8.") from None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" near line {mark.line + 1}" if mark else ""
        raise NodecareError(f"{name} is neither YAML nor JSON. Check its indentation and quotes{where}.") from None


def _unwrapped(name: str, data: Any) -> Any:
    """A variables file can be named too."""
    return plain(data[name] if isinstance(data, dict) and name in data else data)
