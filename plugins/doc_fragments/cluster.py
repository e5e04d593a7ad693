# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""How a plugin finds the cluster and logs in."""

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  kubeconfig:
    description:
      - The path of a kubeconfig, or its content as a dictionary.
      - Defaults to the variable C(nodecare_kubeconfig), then to E(KUBECONFIG), C(~/.kube/config) and the pod's
        service account. They are read as kubectl reads them.
    type: raw
  context:
    description: The kubeconfig's context to use. Defaults to the variable C(nodecare_context), then to the current one.
    type: str
  cluster_id:
    description:
      - Stop unless the cluster has this id, which is OpenShift's cluster id
        or else the UID of the namespace C(kube-system).
      - Defaults to the variable C(nodecare_cluster_id).
    type: str
  host:
    description: The URL of the API server. With a token, a password or a client certificate, no kubeconfig is read.
    type: str
  api_key:
    description: A bearer token. It takes the place of all credentials of the kubeconfig's user.
    type: str
  username:
    description: The user, for basic authentication.
    type: str
  password:
    description: The password, for basic authentication.
    type: str
  validate_certs:
    description: Whether to verify the API server's certificate. Defaults to the kubeconfig's, or to true.
    type: bool
    aliases: [verify_ssl]
  ca_cert:
    description: The path of the certificate authority's PEM file.
    type: path
    aliases: [ssl_ca_cert]
  client_cert:
    description: The path of a client certificate.
    type: path
    aliases: [cert_file]
  client_key:
    description: The path of the client certificate's key.
    type: path
    aliases: [key_file]
  proxy:
    description: The URL of an HTTP, HTTPS or SOCKS5 proxy. Defaults to the kubeconfig's, then to E(HTTPS_PROXY).
    type: str
  no_proxy:
    description: Hosts, domains and CIDR ranges to reach without any proxy, separated by commas, as in E(NO_PROXY).
    type: str
  proxy_headers:
    description: Headers for the proxy.
    type: dict
    suboptions:
      proxy_basic_auth:
        description: C(user:password) for the Proxy-Authorization header.
        type: str
      basic_auth:
        description: C(user:password) for the Authorization header.
        type: str
      user_agent:
        description: The User-Agent header.
        type: str
  persist_config:
    description:
      - Whether tokens that the C(oidc) auth-provider has refreshed are saved in the kubeconfig. Unless this is
        V(false), they are, as kubectl does.
    type: bool
  impersonate_user:
    description: The user to act as. Defaults to C(as) in the kubeconfig.
    type: str
  impersonate_groups:
    description: The groups to act as. Defaults to C(as-groups) in the kubeconfig.
    type: list
    elements: str
notes:
  - Each login option can also be set in the environment as C(K8S_AUTH_) and its name or alias in capitals,
    such as E(K8S_AUTH_HOST) and E(K8S_AUTH_API_KEY).
requirements:
  - urllib3 >= 2.3
  - PyYAML, for a kubeconfig
  - PySocks, for a SOCKS proxy
"""
