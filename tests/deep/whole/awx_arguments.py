"""Reads [[module, arguments], ...] and prints what the argument specs of awx.awx reject. It contacts nothing."""

import importlib
import json
import sys
from unittest import mock

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

_RULES = ("mutually_exclusive", "required_if", "required_one_of", "required_together", "required_by")


class Declared(Exception):
    def __init__(self, argument_spec, **options):
        self.validator = ArgumentSpecValidator(argument_spec, **{rule: options.get(rule) for rule in _RULES})


def validator_of(name):
    """A module declares its spec inside main(), which is stopped at that point."""
    module = importlib.import_module(f"ansible_collections.awx.awx.plugins.modules.{name}")

    def stop(**declaration):
        raise Declared(**declaration)

    with mock.patch.object(module, "ControllerAPIModule", stop):
        try:
            module.main()
        except Declared as declared:
            return declared.validator


if __name__ == "__main__":
    complaints = [
        f"{name} {arguments.get('name') or arguments.get('identifier')}: {message}"
        for name, arguments in json.load(sys.stdin)
        for message in validator_of(name).validate(arguments).error_messages
    ]
    print(json.dumps(complaints))
