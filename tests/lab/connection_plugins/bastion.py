"""A stand-in for a bastion: this machine under another name, so that a cluster module is packed and shipped."""

from ansible.plugins.connection import local

DOCUMENTATION = local.DOCUMENTATION.replace("name: local", "name: bastion")


class Connection(local.Connection):
    transport = "bastion"
