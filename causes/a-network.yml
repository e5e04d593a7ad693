---
# What network plugins, kube-proxy and the node's own network services say when they fail.
- id: flannel-no-br-netfilter
  topic: sandbox
  pattern: Failed to check br_netfilter
  meaning: the kernel module br_netfilter is not loaded on the node, and flannel does not start without it
  advice: >-
    Run modprobe br_netfilter on the node, and name the module in a file in /etc/modules-load.d so that it survives a
    reboot. Set net.bridge.bridge-nf-call-iptables to 1.
  command: ssh NODE ls /proc/sys/net/bridge
  source: https://github.com/flannel-io/flannel/blob/master/main.go
  matches:
    - 'E0105 08:00:01.120000 1 main.go:268] Failed to check br_netfilter: stat /proc/sys/net/bridge/bridge-nf-call-iptables: no such file or directory'

- id: flannel-other-network
  topic: sandbox
  pattern: specified in the flannel net config doesn't contain
  meaning: flannel's Network is not the cluster's pod network, so the node's podCIDR lies outside it
  advice: >-
    Set Network in net-conf.json of the ConfigMap kube-flannel-cfg to the controller manager's --cluster-cidr, then
    restart the flannel pods.
  command: 'kubectl get node NODE -o jsonpath={.spec.podCIDRs}'
  detail: 'subnet "(\S+)" specified'
  source: https://github.com/flannel-io/flannel/blob/master/pkg/subnet/kube/kube.go
  matches:
    - >-
      Error registering network: failed to acquire lease: subnet "10.244.0.0/16" specified in the flannel net config
      doesn't contain "192.168.1.0/24" PodCIDR of the "w1" node

- id: flannel-no-interface
  topic: sandbox
  pattern:
    - Failed to find any valid interface to use
    - Failed to find interface to use that matches
  meaning: flannel cannot choose an interface, as the node has no default route or none that --iface names
  advice: Give the node a default route, or start flanneld with an --iface or --iface-regex that fits every node.
  command: ssh NODE ip route
  source: https://github.com/flannel-io/flannel/blob/master/main.go
  matches:
    - 'Failed to find any valid interface to use: failed to get default interface: unable to find default route'
    - Failed to find interface to use that matches the interfaces and/or regexes provided

- id: flannel-no-api
  topic: sandbox
  pattern: 'Failed to create SubnetManager: error retrieving pod spec.{0,400}dial tcp'
  meaning: >-
    flannel cannot reach the API server at its Service address, probably because kube-proxy does not work on the node
  advice: >-
    Get kube-proxy running on the node, and check that the node has a route for the Service range and may reach the API
    server's port.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  source: https://github.com/flannel-io/flannel/blob/master/pkg/subnet/kube/kube.go
  matches:
    - >-
      Failed to create SubnetManager: error retrieving pod spec for 'kube-flannel/kube-flannel-ds-x': Get
      "https://10.96.0.1:443/api/v1/namespaces/kube-flannel/pods/kube-flannel-ds-x": dial tcp 10.96.0.1:443: i/o timeout

- id: flannel-no-vxlan
  topic: sandbox
  pattern: 'Error registering network: .{0,120}operation not supported'
  meaning: the node's kernel probably lacks the module for flannel's backend, which is vxlan by default
  advice: >-
    Install the kernel's extra modules (linux-modules-extra on Ubuntu) and run modprobe vxlan, or use the host-gw
    backend.
  command: ssh NODE modinfo vxlan
  source: https://github.com/flannel-io/flannel/blob/master/main.go
  matches:
    - 'Error registering network: failed to create vxlan device: operation not supported'

- id: calico-bgp-down
  topic: sandbox
  pattern: BGP not established with
  meaning: >-
    Calico has no BGP session with its peers, probably because TCP port 179 is blocked or it picked the address of a
    wrong interface
  advice: >-
    Open TCP port 179 between the nodes, and set IP_AUTODETECTION_METHOD or nodeAddressAutodetectionV4 to the right
    interface. A peer that is down gives the same message.
  command: ssh NODE sudo calicoctl node status
  detail: 'established with ([\da-f.:,]+)'
  source: https://github.com/projectcalico/calico/blob/master/node/pkg/health/health.go
  passing: true
  matches:
    - 'Readiness probe failed: calico/node is not ready: BIRD is not ready: BGP not established with 192.0.2.11,192.0.2.12'

- id: calico-address-taken
  topic: sandbox
  pattern: 'Calico node ''\S{1,260}'' is already using the IPv[46] address'
  meaning: >-
    Calico has the node's address on record for another node: one that is gone, or one with the same address on a local
    bridge
  advice: >-
    If that node is gone for good, remove its Node. Otherwise set IP_AUTODETECTION_METHOD to kubernetes-internal-ip, so
    that Calico passes over bridges.
  command: kubectl get nodes -o wide
  detail: 'Calico node ''(\S+)'''
  source: https://github.com/projectcalico/calico/blob/master/node/pkg/lifecycle/startup/startup.go
  matches:
    - '[WARNING][9] startup/startup.go 1074: Calico node ''w2'' is already using the IPv4 address 172.18.0.1.'

- id: calico-no-address
  topic: sandbox
  pattern: Unable to auto-detect (?:an )?IPv4 address
  meaning: no interface of the node fits Calico's method of finding the node's address
  advice: >-
    Change IP_AUTODETECTION_METHOD or nodeAddressAutodetectionV4 to fit this node's interface names, or use
    kubernetes-internal-ip.
  command: ssh NODE ip -brief address
  detail: 'regexes (\[\S+\])'
  source: https://github.com/projectcalico/calico/blob/master/node/pkg/lifecycle/startup/autodetection/autodetection_methods.go
  matches:
    - 'Unable to auto-detect an IPv4 address using interface regexes [eth0]: no valid host interfaces found'

- id: calico-no-typha
  topic: sandbox
  pattern: Failed to connect to Typha
  meaning: Calico's agent cannot reach Typha, probably because TCP port 5473 is blocked or no Typha pod runs
  advice: Check that the calico-typha pods are Ready, and open TCP port 5473 from every node to theirs.
  command: kubectl get pods -A -o wide -l k8s-app=calico-typha
  source: https://github.com/projectcalico/calico/blob/master/felix/daemon/daemon.go
  passing: true
  matches:
    - '[ERROR][61] felix/daemon.go 516: Failed to connect to Typha. error=dial tcp 192.0.2.12:5473: i/o timeout'

- id: calico-no-pool
  topic: sandbox
  pattern: no configured Calico pools
  meaning: no enabled Calico IPPool selects the node
  advice: Create an IPPool, or correct the nodeSelector or the disabled field of the one that should serve this node.
  command: kubectl get ippools.crd.projectcalico.org -o yaml
  source: https://github.com/projectcalico/calico/blob/master/libcalico-go/lib/ipam/ipam.go
  matches:
    - 'plugin type="calico" failed (add): no configured Calico pools for node w1'

- id: cilium-no-pod-range
  topic: sandbox
  pattern:
    - 'required IPv[46] PodCIDR not available'
    - 'required IPv[46] pod CIDR not present in node resource'
  meaning: >-
    the node has been given no podCIDR for Cilium, probably because the pool of pod addresses is used up or nothing
    allocates from it
  advice: >-
    With ipam.mode cluster-pool, check that cilium-operator runs, and add a range to clusterPoolIPv4PodCIDRList without
    changing those in it. With ipam.mode kubernetes, give the controller manager --allocate-node-cidrs and a wide enough
    --cluster-cidr.
  command: kubectl get ciliumnode NODE -o yaml
  source: https://github.com/cilium/cilium/issues/14505
  passing: true
  matches:
    - level=warning msg="Waiting for k8s node information" error="required IPv4 PodCIDR not available" subsys=daemon
    - level=warning msg="Waiting for k8s node information" error="required IPv4 pod CIDR not present in node resource" subsys=k8s

- id: cilium-rate-limit
  topic: sandbox
  pattern: putEndpointIdTooManyRequests
  meaning: more pods start on the node at once than Cilium's agent will set up, or the agent is stuck
  advice: >-
    Start fewer pods at a time, give the agent more CPU, or raise endpoint-create in its api-rate-limit. If it lasts on
    a quiet node, restart the agent.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  source: https://github.com/cilium/cilium/blob/main/api/v1/client/endpoint/put_endpoint_id_responses.go
  passing: true
  matches:
    - 'plugin type="cilium-cni" failed (add): unable to create endpoint: [PUT /endpoint/{id}][429] putEndpointIdTooManyRequests'

- id: cilium-agent-slow
  topic: sandbox
  pattern: Cilium API client timeout exceeded
  meaning: >-
    Cilium's agent on the node takes too long to set up a pod, probably for lack of CPU or of a working API server
  advice: >-
    Take any CPU limit off the cilium pod, and read its log for slow endpoint regeneration or errors from the API
    server.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  source: https://github.com/cilium/cilium/blob/main/pkg/client/client.go
  passing: true
  matches:
    - 'plugin type="cilium-cni" failed (add): unable to create endpoint: Cilium API client timeout exceeded'

- id: cilium-no-device
  topic: sandbox
  pattern: unable to determine direct routing device
  meaning: Cilium cannot tell which interface leads to the other nodes, as when the node's address is on a bridge
  advice: Name the interface that has the node's address in the Helm values devices and nodePort.directRoutingDevice.
  command: ssh NODE ip -brief address
  source: https://github.com/cilium/cilium/issues/33527
  matches:
    - 'level=fatal msg="failed to start: daemon creation failed: unable to determine direct routing device. Use --direct-routing-device to specify it"'

- id: ovn-mtu
  topic: sandbox
  pattern: is too small for specified overlay MTU
  meaning: the node's interface has too small an MTU for the cluster network's MTU plus the tunnel's header
  advice: >-
    Raise the interface's MTU to at least the overlay's plus 100, in its NetworkManager profile or in DHCP, or migrate
    the cluster network to a smaller MTU.
  command: ssh NODE ip link
  detail: 'network interface (\S+) is too'
  source: https://github.com/ovn-org/ovn-kubernetes/blob/master/go-controller/pkg/node/default_node_network_controller.go
  matches:
    - 'failed to start node network controller: MTU (1500) of network interface br-ex is too small for specified overlay MTU (8958)'

- id: ovn-no-gateway
  topic: sandbox
  pattern:
    - unable to find default gateway and none provided via config
    - error looking up gw interface
  meaning: >-
    OVN-Kubernetes finds no gateway bridge with a default route on the node, probably because br-ex was not set up
  advice: >-
    Read the log of ovs-configuration.service, and restore the node's default route. Then restart its ovnkube-node pod.
  command: ssh NODE ip route
  source: https://github.com/ovn-org/ovn-kubernetes/blob/master/go-controller/pkg/node/gateway_init.go
  matches:
    - 'failed to start node network controller: unable to find default gateway and none provided via config'
    - 'failed to start node network controller: error looking up gw interface: "br-ex", error: Link not found'

- id: ovn-no-subnet
  topic: sandbox
  pattern: 'rror allocating networks? for node \S{1,260} (?:no subnets available|\d{1,2} subnets expected)'
  meaning: the cluster network has no subnet left for another node
  advice: Remove Nodes that are gone, or widen the clusterNetwork's cidr. Its hostPrefix decides how many nodes fit.
  command: oc get network.config cluster -o yaml
  source: https://github.com/ovn-org/ovn-kubernetes/blob/master/go-controller/pkg/clustermanager/node/node_allocator.go
  matches:
    - 'error allocating network for node w9: no subnets available'
    - 'error allocating networks for node w9: 1 subnets expected only new 0 subnets allocated'

- id: ovn-no-switch
  topic: sandbox
  pattern: 'timed out waiting for node''s: "\S{1,260}" logical switch'
  meaning: OVN's control plane has not given the node a subnet, because it is down or the cluster network is full
  advice: >-
    Read the log of the ovnkube-control-plane or ovnkube-master pods, and see whether the Node has the annotation
    k8s.ovn.org/node-subnets.
  command: kubectl describe node NODE
  source: https://github.com/ovn-org/ovn-kubernetes/blob/master/go-controller/pkg/node/default_node_network_controller.go
  matches:
    - 'failed to start node network controller: timed out waiting for node''s: "w1" logical switch: context deadline exceeded'

- id: ovs-down
  topic: sandbox
  pattern: 'openvswitch/db\.sock: database connection failed'
  meaning: Open vSwitch's database server does not run on the node
  advice: >-
    Read why ovsdb-server.service stopped, often a full disk or wrong owners in /etc/openvswitch, then start
    openvswitch.service.
  command: ssh NODE systemctl status ovsdb-server ovs-vswitchd --no-pager
  source: https://github.com/openvswitch/ovs/blob/main/utilities/ovs-vsctl.c
  passing: true
  matches:
    - 'ovs-vsctl: unix:/var/run/openvswitch/db.sock: database connection failed (No such file or directory)'

- id: ovs-starved
  topic: sandbox
  pattern: 'Unreasonably long \d{5,9}ms poll interval'
  meaning: Open vSwitch or OVN stalls for ten seconds or more, probably for lack of CPU or under very many flows
  advice: >-
    Reserve more CPU for the system with systemReserved or reservedSystemCPUs, and look for network policies that select
    very many pods.
  command: ssh NODE sudo journalctl -u ovs-vswitchd -n 100 --no-pager
  source: https://github.com/openvswitch/ovs/blob/main/lib/timeval.c
  passing: true
  matches:
    - ovs|00412|timeval|WARN|Unreasonably long 24311ms poll interval (812ms user, 95ms system)
  never_matches:
    - ovs|00412|timeval|WARN|Unreasonably long 1204ms poll interval (812ms user, 95ms system)

- id: multus-no-definition
  topic: sandbox
  pattern: cannot find a network-attachment-definition
  meaning: the pod asks for a NetworkAttachmentDefinition that Multus cannot find in that namespace
  advice: >-
    Create the definition there, or write it as namespace/name in the pod's k8s.v1.cni.cncf.io/networks annotation.
  command: kubectl get network-attachment-definitions -A
  detail: 'definition \((\S+)\)'
  source: https://github.com/k8snetworkplumbingwg/multus-cni/blob/master/pkg/k8sclient/k8sclient.go
  matches:
    - 'Multus: [shop/web/1]: error loading k8s delegates k8s args: cannot find a network-attachment-definition (storage) in namespace (shop): not found'

- id: multus-no-primary
  topic: sandbox
  pattern: failed to find the primary CNI plugin
  meaning: the main network plugin has written no configuration where Multus looks for it
  advice: >-
    Get the main plugin's pod running on the node, and give Multus the same CNI folder. k3s keeps it under
    /var/lib/rancher/k3s/agent/etc/cni.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  source: https://github.com/k8snetworkplumbingwg/multus-cni/blob/master/pkg/server/config/manager.go
  passing: true
  matches:
    - >-
      [error] failed to find the primary CNI plugin: failed to find the cluster master CNI plugin: could not find a
      plugin configuration in /host/etc/cni/net.d

- id: no-master-interface
  topic: sandbox
  pattern:
    - failed to lookup master "
    - 'failed \(add\): Link not found'
    - 'error adding container to network "\S{1,260}": Link not found'
  meaning: the node lacks the interface that the pod's additional network is built on
  advice: >-
    Correct master in the NetworkAttachmentDefinition, create that interface or VLAN on the node, or keep the pod to
    nodes that have it.
  command: ssh NODE ip -brief link
  detail: 'lookup master "(\S+)"'
  source: https://github.com/containernetworking/plugins/blob/main/plugins/main/macvlan/macvlan.go
  matches:
    - 'plugin type="macvlan" failed (add): failed to lookup master "eth1": Link not found'
    - 'plugin type="macvlan" failed (add): Link not found'
    - '[shop/web/1:storage]: error adding container to network "storage": Link not found'

- id: master-interface-busy
  topic: sandbox
  pattern: 'failed to create (?:macvlan|ipvlan): device or resource busy'
  meaning: the parent interface is a port of a bridge or bond, or already carries the other of macvlan and ipvlan
  advice: Set master to the bridge or bond itself, and use only one of macvlan and ipvlan on an interface.
  command: ssh NODE ip -details link
  source: https://github.com/containernetworking/plugins/blob/main/plugins/main/macvlan/macvlan.go
  matches:
    - 'error adding container to network "storage": failed to create macvlan: device or resource busy'
    - 'error adding container to network "storage": failed to create ipvlan: device or resource busy'

- id: no-dhcp-daemon
  topic: sandbox
  pattern: error dialing DHCP daemon
  meaning: the pod's network takes addresses from DHCP, and the CNI DHCP daemon does not run on the node
  advice: >-
    Run the dhcp plugin's daemon on every node, so that /run/cni/dhcp.sock exists, or use another ipam type such as
    whereabouts.
  command: ssh NODE ls -l /run/cni
  source: https://github.com/containernetworking/plugins/blob/main/plugins/ipam/dhcp/main.go
  matches:
    - 'error adding container to network "lan": error dialing DHCP daemon: dial unix /run/cni/dhcp.sock: connect: no such file or directory'

- id: no-dhcp-answer
  topic: sandbox
  pattern: 'DHCP\.Allocate: no more tries'
  meaning: no DHCP server answers on the pod's additional network
  advice: >-
    Check the VLAN and the DHCP server's free leases, and let the switch or hypervisor pass frames from more than one
    MAC address.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/containernetworking/plugins/blob/main/plugins/ipam/dhcp/daemon.go
  matches:
    - 'error adding container to network "lan": error calling DHCP.Allocate: no more tries'

- id: no-veth
  topic: sandbox
  pattern: 'failed to make veth pair: operation not supported'
  meaning: the running kernel cannot load its veth module, as after a kernel update with no reboot
  advice: Reboot into the installed kernel, or install the modules of the running one.
  command: ssh NODE modinfo veth
  source: https://github.com/containernetworking/plugins/blob/main/pkg/ip/link_linux.go
  matches:
    - 'plugin type="bridge" failed (add): failed to make veth pair: operation not supported'

- id: whereabouts-slow
  topic: sandbox
  pattern:
    - time limit exceeded while waiting to become leader
    - 'rror at storage engine: .{0,200}context deadline exceeded'
  meaning: >-
    Whereabouts does not get its turn at the address pool in time, as many pods start at once or the API server is slow
  advice: Start fewer such pods at a time, or give each node a slice of the range with node_slice_size.
  command: kubectl get ippools.whereabouts.cni.cncf.io -A
  source: https://github.com/k8snetworkplumbingwg/whereabouts/blob/master/pkg/storage/kubernetes/ipam.go
  passing: true
  matches:
    - 'error adding container to network "storage": error at storage engine: time limit exceeded while waiting to become leader'
    - 'error adding container to network "storage": error at storage engine: k8s get error: context deadline exceeded'

- id: aws-cni-forbidden
  topic: sandbox
  pattern:
    - 'Unauthorized operation: failed to call \S{1,80} due to missing permissions'
    - MissingIAMPermissions
  meaning: the role of the AWS VPC CNI may not manage network interfaces
  advice: >-
    Attach AmazonEKS_CNI_Policy to the role of the aws-node service account, or to the node's role if it uses that.
  command: kubectl -n kube-system describe serviceaccount aws-node
  detail: 'failed to call (\S+)'
  source: https://github.com/aws/amazon-vpc-cni-k8s/blob/master/pkg/awsutils/awsutils.go
  matches:
    - 'Unauthorized operation: failed to call ec2:DescribeNetworkInterfaces due to missing permissions.'
    - Warning MissingIAMPermissions pod/aws-node-x2x4z

- id: aws-cni-no-prefix
  topic: sandbox
  pattern: InsufficientCidrBlocks
  meaning: the subnet has no free /28 block for prefix delegation, though single addresses may be free
  advice: >-
    Put the nodes in a fresh subnet or add a subnet CIDR reservation for prefixes, or turn ENABLE_PREFIX_DELEGATION off
    for new nodes.
  command: aws ec2 describe-subnets
  source: https://github.com/aws/amazon-vpc-cni-k8s/blob/master/pkg/ipamd/ipamd.go
  matches:
    - 'failed to allocate a private IP/Prefix address: api error InsufficientCidrBlocks: The specified subnet does not have enough free cidr blocks'

- id: aws-cni-no-eniconfig
  topic: sandbox
  pattern: No ENIConfig could be found for this node
  meaning: custom networking is on, and no ENIConfig has the name that the node's label or annotation gives
  advice: >-
    Create an ENIConfig named for the node's zone, and set ENI_CONFIG_LABEL_DEF to topology.kubernetes.io/zone on
    aws-node.
  command: kubectl get eniconfigs
  source: https://github.com/aws/amazon-vpc-cni-k8s/blob/master/pkg/ipamd/ipamd.go
  matches:
    - '{"level":"error","caller":"ipamd/ipamd.go:560","msg":"No ENIConfig could be found for this node"}'

- id: aws-cni-policy-agent
  topic: sandbox
  pattern: 'add cmd: failed to setup network policy'
  meaning: the network policy agent in the node's aws-node pod does not answer
  advice: >-
    Read the log of the container aws-eks-nodeagent, and update the VPC CNI add-on as a whole so that both containers
    fit each other.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  source: https://github.com/aws/amazon-vpc-cni-k8s/blob/master/cmd/routed-eni-cni-plugin/cni.go
  passing: true
  matches:
    - 'plugin type="aws-cni" name="aws-cni" failed (add): add cmd: failed to setup network policy'

- id: aws-cni-no-start
  topic: sandbox
  pattern:
    - Timed out waiting for IPAM daemon to start
    - Failed to wait for IPAM daemon to complete
    - Failed to check API server connectivity
  meaning: >-
    the AWS VPC CNI's address daemon does not come up, probably because it cannot reach the API server or EC2's API
  advice: >-
    Read /var/log/aws-routed-eni/ipamd.log on the node. Check that kube-proxy runs there, and that aws-node's role has
    AmazonEKS_CNI_Policy.
  command: ssh NODE sudo tail -n 50 /var/log/aws-routed-eni/ipamd.log
  source: https://github.com/aws/amazon-vpc-cni-k8s/blob/master/cmd/aws-vpc-cni/main.go
  matches:
    - level=error msg="Timed out waiting for IPAM daemon to start"
    - level=error msg="Failed to wait for IPAM daemon to complete" error="exit status 1"
    - 'Failed to check API server connectivity: timed out waiting for the condition'

- id: azure-cni-locked
  topic: sandbox
  pattern: Failed to initialize key-value store of network plugin
  meaning: Azure CNI cannot lock or read its state file, probably because many pods start at once on a slow disk
  advice: >-
    Start fewer pods at a time and look at the OS disk's latency. If it lasts on a quiet node, drain and reimage the
    node.
  command: ssh NODE sudo tail -n 50 /var/log/azure-vnet.log
  source: https://github.com/Azure/azure-container-networking/blob/master/cni/network/plugin/main.go
  passing: true
  matches:
    - 'plugin type="azure-vnet" failed (add): Failed to initialize key-value store of network plugin: error Acquiring store lock: timed out locking store'

- id: azure-cns-down
  topic: sandbox
  pattern:
    - 'Failed to get IP address from CNS.{0,300}connection refused'
    - no NCs found in the CNS internal state
  meaning: the node's azure-cns pod is down, or has been given no network to take addresses from
  advice: >-
    Get the azure-cns pod running on the node, and check that the node's NodeNetworkConfig lists a network container.
  command: kubectl -n kube-system get nodenetworkconfig NODE -o yaml
  source: https://github.com/Azure/azure-container-networking/blob/master/cni/network/invoker_cns.go
  passing: true
  matches:
    - 'IPAM Invoker Add failed with error: Failed to get IP address from CNS: http request failed: dial tcp 127.0.0.1:10090: connect: connection refused'
    - 'Failed to get IP address from CNS: AllocateIPConfig failed: no NCs found in the CNS internal state'

- id: weave-range-overlaps
  topic: sandbox
  pattern: 'Network \S{1,50} overlaps with existing route'
  meaning: Weave's pod range overlaps a network that the node already routes
  advice: Set IPALLOC_RANGE on the weave-net DaemonSet to a range that no node uses.
  command: ssh NODE ip route
  detail: 'existing route (\S+)'
  source: https://github.com/weaveworks/weave/blob/master/net/route.go
  matches:
    - Network 10.32.0.0/12 overlaps with existing route 10.0.0.0/8 on host

- id: iptables-module
  topic: sandbox
  pattern:
    - 'can''t initialize iptables table \S{1,12} Table does not exist'
    - 'Couldn''t load match \S{1,30} ?No such file'
    - iptables is not available on this host
  meaning: >-
    the node's kernel lacks a netfilter module that iptables needs, or has only nftables where legacy iptables is used
  advice: >-
    Load or install the module, such as ip_tables, iptable_nat or the xt_ module of the match, and list it in
    /etc/modules-load.d. After a kernel update, reboot.
  command: ssh NODE lsmod
  detail: '(?:table|match) [`''](\w+)'''
  source: https://github.com/kubernetes/kubernetes/issues/108877
  matches:
    - 'iptables v1.8.7 (legacy): can''t initialize iptables table `nat'': Table does not exist (do you need to insmod?)'
    - '"Failed to execute iptables-restore" err="exit status 2: iptables-restore v1.8.7 (legacy): Couldn''t load match `statistic'':No such file or directory"'
    - '"Error running ProxyServer" err="iptables is not available on this host : exit status 3"'
  never_matches:
    - 'ip6tables v1.8.7 (legacy): can''t initialize ip6tables table `nat'': Table does not exist (do you need to insmod?)'

- id: iptables-mark
  topic: sandbox
  pattern: unknown option "--(?:xor|set)-mark"
  meaning: the node's kernel lacks a working xt_mark module for this iptables, so no Service rules are written
  advice: Load xt_mark. If it is loaded, the kernel probably has a known regression in it, so boot a newer one.
  command: ssh NODE modinfo xt_mark
  source: https://github.com/kubernetes/kube-proxy/issues/25
  matches:
    - '"Failed to execute iptables-restore" err="exit status 2: ip6tables-restore v1.8.7 (nf_tables): unknown option "--xor-mark""'
    - 'exit status 2: ip6tables v1.8.7 (nf_tables): unknown option "--set-mark"'

- id: proxy-no-ipvs
  topic: sandbox
  pattern: an't use the IPVS proxier
  meaning: kube-proxy is in IPVS mode, and the node lacks the IPVS modules or ipset
  advice: >-
    Load ip_vs, ip_vs_rr, ip_vs_wrr, ip_vs_sh and nf_conntrack and list them in /etc/modules-load.d, or set kube-proxy's
    mode to iptables.
  command: ssh NODE lsmod
  source: https://github.com/kubernetes/kubernetes/blob/master/cmd/kube-proxy/app/server_linux.go
  matches:
    - '"Error running ProxyServer" err="can''t use the IPVS proxier: Ipvs not supported"'

- id: proxy-conntrack-denied
  topic: sandbox
  pattern: 'open /proc/sys/net/netfilter/nf_conntrack_\w{1,40}: (?:permission denied|read-only file system)'
  meaning: >-
    kube-proxy may not set the conntrack sysctls, because the node is itself a container or the pod is not privileged
  advice: >-
    Set conntrack.maxPerCore to 0 in kube-proxy's configuration, and set net.netfilter.nf_conntrack_max on the real
    host.
  command: ssh NODE systemd-detect-virt
  source: https://github.com/kubernetes/minikube/issues/11418
  matches:
    - 'F0105 08:00:01.447425 1 server.go:495] open /proc/sys/net/netfilter/nf_conntrack_max: permission denied'
    - 'open /proc/sys/net/netfilter/nf_conntrack_tcp_timeout_established: read-only file system'

- id: dns-loop
  topic: sandbox
  pattern: 'plugin/loop: Loop .{1,140} detected for zone'
  meaning: >-
    the resolv.conf that the kubelet hands to CoreDNS names a resolver on the node's loopback, so CoreDNS asks itself
  advice: >-
    Set the kubelet's resolvConf to a file with the real DNS servers, which under systemd-resolved is
    /run/systemd/resolve/resolv.conf. Then restart CoreDNS.
  command: ssh NODE cat /etc/resolv.conf
  source: https://github.com/coredns/coredns/blob/master/plugin/loop/loop.go
  matches:
    - '[FATAL] plugin/loop: Loop (127.0.0.1:41234 -> :53) detected for zone ".", see https://coredns.io/plugins/loop#troubleshooting.'

- id: address-conflict
  topic: node
  pattern: 'IP address \S{1,50} cannot be configured because it is already in use'
  meaning: another machine on the network has the node's IP address, so NetworkManager does not set it
  advice: >-
    Find that machine by the MAC address in the message, and give one of the two another address or DHCP reservation.
  command: ssh NODE sudo journalctl -u NetworkManager -n 100 --no-pager
  detail: 'IP address (\S+) cannot'
  source: https://github.com/NetworkManager/NetworkManager/blob/main/src/core/devices/nm-device.c
  matches:
    - >-
      NetworkManager[901]: <warn> device (ens3): IP address 192.0.2.11 cannot be configured because it is already in use
      in the network by host 52:54:00:12:34:56
