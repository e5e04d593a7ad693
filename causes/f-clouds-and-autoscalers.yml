---
# What clouds, machine controllers, Karpenter and the cluster autoscaler say when no node comes or goes.
- id: gce-quota
  topic: machine
  pattern:
    - GCE quota exceeded
    - 'scale\.up\.error\.quota\.exceeded'
  meaning: the project's Compute Engine quota is used up in that region, such as that for CPUs, GPUs, SSD space or addresses
  advice: >-
    Find the quota that is at its limit, also among the project-wide ones such as GPUS_ALL_REGIONS, and have it raised
    or free some of it.
  command: gcloud compute regions list
  source: https://github.com/huggingface/Google-Cloud-Containers/issues/126
  outranks: [group-failing]
  matches:
    - 'Node scale up in zones us-central1-c associated with this pod failed: GCE quota exceeded. Pod is at risk of not being scheduled.'
    - '"messageId": "scale.up.error.quota.exceeded"'

- id: zone-sold-out
  topic: machine
  pattern:
    - GCE out of resources
    - AWS cannot provision any more instances for this node group
  meaning: the cloud gives the group no more instances, probably because the zone has none of that type left
  advice: >-
    Add a group with another instance type or zone, or reserve capacity. The group's activity log in the cloud has the
    exact reason.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  source: https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/cloudprovider/aws/aws_cloud_provider.go
  outranks: [group-failing]
  matches:
    - 'Node scale up in zones us-central1-a associated with this pod failed: GCE out of resources. Pod is at risk of not being scheduled.'
    - >-
      Failed adding 2 nodes to group eks-a due to OutOfResource.placeholder-cannot-be-fulfilled; source errors: AWS
      cannot provision any more instances for this node group

- id: disk-key-unusable
  topic: machine
  pattern:
    - 'Client\.InvalidKMSKey\.InvalidState'
    - 'Client\.InternalError: Client error on launch'
    - encrypted with an inaccessible AWS KMS key
  meaning: the instance is ended at launch, probably because whoever launches it may not use the KMS key of its disk
  advice: >-
    Enable the key, and let the launching role use it and create grants in the key's policy. For an Auto Scaling group,
    that is AWSServiceRoleForAutoScaling.
  command: aws ec2 get-ebs-default-kms-key-id
  source: https://github.com/aws/karpenter-provider-aws/issues/1407
  outranks: [group-failing]
  matches:
    - 'Termination Reason: Client.InvalidKMSKey.InvalidState: The KMS key provided is in an incorrect state'
    - 'State transition reason message: Client.InternalError: Client error on launch'
    - One or more of the attached Amazon EBS volumes are encrypted with an inaccessible AWS KMS key

- id: spot-quota
  topic: machine
  pattern: MaxSpotInstanceCountExceeded
  meaning: the AWS account's quota of Spot vCPUs for that instance family is used up
  advice: Have the Spot quota of that family raised, or allow on-demand instances too.
  command: aws service-quotas list-service-quotas --service-code ec2
  source: https://github.com/aws/karpenter-provider-aws/blob/main/pkg/errors/errors.go
  outranks: [group-failing]
  matches:
    - 'creating instance, with fleet error(s), MaxSpotInstanceCountExceeded: Max spot instance count exceeded'

- id: no-spot-role
  topic: machine
  pattern:
    - ServiceLinkedRoleCreationNotPermitted
    - SpotSLRCreationFailed
  meaning: the AWS account lacks the service-linked role for Spot instances, and the controller may not create it
  advice: Create it once, with aws iam create-service-linked-role --aws-service-name spot.amazonaws.com.
  command: aws iam get-role --role-name AWSServiceRoleForEC2Spot
  source: https://github.com/aws/karpenter-provider-aws/blob/main/pkg/errors/errors.go
  matches:
    - 'with fleet error(s), AuthFailure.ServiceLinkedRoleCreationNotPermitted: The provided credentials do not have permission'
    - Launched False SpotSLRCreationFailed

- id: launch-forbidden
  topic: machine
  pattern:
    - isn't authorized to call ec2:(?:CreateFleet|RunInstances|CreateLaunchTemplate)
    - 'not authorized to perform: (?:ec2:RunInstances|ec2:CreateFleet|iam:PassRole)'
  meaning: the role that launches nodes lacks a permission, or a service control policy denies it
  advice: >-
    Allow the action that the message names in the controller's role, and iam:PassRole for the node's role. An explicit
    deny must be lifted in the policy that has it.
  command: kubectl describe machines -A
  detail: '((?:ec2|iam):\w+)'
  source: https://github.com/aws/karpenter-provider-aws/blob/main/pkg/controllers/nodeclass/validation.go
  matches:
    - ValidationSucceeded False Controller isn't authorized to call ec2:CreateFleet
    - ValidationSucceeded False Controller isn't authorized to call ec2:RunInstances
    - ValidationSucceeded False Controller isn't authorized to call ec2:CreateLaunchTemplate
    - 'error launching instance: User: arn:aws:iam::1:user/a is not authorized to perform: ec2:RunInstances on resource'
    - 'UnauthorizedOperation: User: arn:aws:sts::1:assumed-role/a is not authorized to perform: ec2:CreateFleet on resource'
    - 'UnauthorizedOperation: User: arn:aws:sts::1:assumed-role/a is not authorized to perform: iam:PassRole on resource'

- id: no-machine-image
  topic: machine
  pattern:
    - 'AMISelector did not match any AMIs'
    - 'InvalidAMIID\.(?:NotFound|Malformed)'
    - 'no image for given (?:filters|AMI) not found'
    - 'found no AMIs with the name'
  meaning: the AMI that new nodes should boot does not exist in this region, or is not shared with the account
  advice: >-
    Name a current AMI of this region in the EC2NodeClass's amiSelectorTerms, the provider spec or the launch template.
  command: kubectl describe machines -A
  source: https://github.com/aws/karpenter-provider-aws/blob/main/pkg/controllers/nodeclass/ami.go
  matches:
    - 'failed to find ami: found no AMIs with the name: "capa-ami-ubuntu-1.25.0-*"'
    - AMIsReady False AMINotFound AMISelector did not match any AMIs
    - 'error launching instance: InvalidAMIID.NotFound: The image id ''[ami-1]'' does not exist'
    - 'error launching instance: InvalidAMIID.Malformed: Invalid id: "ami-x"'
    - 'error getting AMI: no image for given filters not found'
    - 'error getting blockDeviceMappings: no image for given AMI not found'

- id: no-subnet-found
  topic: machine
  pattern:
    - SubnetSelector did not match any Subnets
    - no subnet IDs were found
  meaning: no subnet has the tags or id by which new nodes look for one
  advice: >-
    Tag the subnets as subnetSelectorTerms or the provider spec's filter expects, often with karpenter.sh/discovery, or
    correct that selector.
  command: aws ec2 describe-subnets
  source: https://github.com/aws/karpenter-provider-aws/blob/main/pkg/controllers/nodeclass/subnet.go
  matches:
    - SubnetsReady False SubnetsNotFound SubnetSelector did not match any Subnets
    - 'error getting subnet IDs: no subnet IDs were found'

- id: no-security-group-found
  topic: machine
  pattern:
    - SecurityGroupSelector did not match any SecurityGroups
    - 'error getting security groups IDs: no security group found'
  meaning: no security group has the tags or id by which new nodes look for one
  advice: >-
    Tag the nodes' security group as securityGroupSelectorTerms or the provider spec's filter expects, or correct that
    selector.
  command: aws ec2 describe-security-groups
  source: https://github.com/aws/karpenter-provider-aws/blob/main/pkg/controllers/nodeclass/securitygroup.go
  matches:
    - SecurityGroupsReady False SecurityGroupSelector did not match any SecurityGroups
    - 'error getting security groups IDs: no security group found'

- id: aks-no-way-out
  topic: machine
  pattern: 'processing extension ''vmssCSE''.{0,300}exit status=5[012]\b'
  meaning: a new AKS node cannot reach Microsoft's registry or the API server, or resolve its name, as it sets itself up
  advice: >-
    Allow AKS's required outbound addresses in the firewall, route table and network security group, and check the
    virtual network's DNS servers.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  detail: '(exit status=\d+)'
  source: https://github.com/Azure/AKS/issues/1607
  outranks: [group-failing]
  matches:
    - >-
      VM has reported a failure when processing extension 'vmssCSE'. Error message: "Enable failed: failed to execute
      command: command terminated with exit status=50

- id: vsphere-object-missing
  topic: machine
  pattern: (?:template|folder|datastore|resource pool) not found, specify valid value
  meaning: >-
    the template, folder, datastore or resource pool of the provider spec is not in vCenter, or its user may not see it
  advice: >-
    Correct that path in the MachineSet's provider spec, or give the vCenter user access to it. Then replace the failed
    Machine.
  command: kubectl describe machines -A
  detail: (template|folder|datastore|resource pool) not found
  source: https://github.com/openshift/machine-api-operator/blob/main/pkg/controller/vsphere/reconciler.go
  matches:
    - 'w1: reconciler failed to Create machine: template not found, specify valid value'
    - folder not found, specify valid value
    - datastore not found, specify valid value
    - resource pool not found, specify valid value

- id: vsphere-no-session
  topic: machine
  pattern: failed to create vSphere session
  meaning: >-
    the machine controller cannot log in to vCenter, probably because its password has changed or it cannot reach or
    trust the server
  advice: >-
    Put the current password in the cluster's vSphere credentials Secret, and check the route to vCenter and its
    certificate.
  command: kubectl describe machines -A
  source: https://github.com/openshift/machine-api-operator/blob/main/pkg/controller/vsphere/machine_scope.go
  matches:
    - >-
      w1: failed to create scope for machine: failed to create vSphere session: ServerFaultCode: Cannot complete login
      due to an incorrect user name or password.

- id: ignition-no-config
  topic: machine
  pattern: 'GET error: Get "?https://\S{1,260}:22623/config/'
  meaning: a new machine cannot fetch its Ignition config from the Machine Config Server
  advice: >-
    Check DNS for api-int and TCP port 22623 through the load balancer. For an x509 error, bring the CA in the pool's
    user-data Secret up to date.
  command: oc -n openshift-machine-config-operator get pods -l k8s-app=machine-config-server -o wide
  source: https://github.com/coreos/ignition/blob/main/internal/resource/http.go
  passing: true
  matches:
    - 'ignition[812]: GET error: Get "https://api-int.cluster.test:22623/config/worker": dial tcp 192.0.2.2:22623: i/o timeout'

- id: approver-no-machine
  topic: machine
  pattern:
    - failed to find machine (?:for node|with InternalDNS matching)
    - '(?:DNS name|IP address) ''\S{1,260}'' not in machine (?:names|addresses)'
  meaning: >-
    the node's name or address is not among those of any Machine, so its certificate request is not approved by itself
  advice: >-
    Make the host name that DHCP or DNS gives the node match its Machine's addresses. For a node with no Machine, check
    the request and approve it yourself.
  command: oc get csr
  source: https://github.com/openshift/cluster-machine-approver/blob/main/pkg/controller/csr_check.go
  matches:
    - 'csr-x2x4z: failed to find machine for node w1, cannot approve'
    - 'csr-x2x4z: failed to find machine with InternalDNS matching w1, cannot approve'
    - 'csr-x2x4z: DNS name ''w1.corp.test'' not in machine names: w1'
    - 'csr-x2x4z: IP address ''192.0.2.9'' not in machine addresses: 192.0.2.4'

- id: approver-overrun
  topic: machine
  pattern: Ignoring all CSRs as too many recent pending CSRs seen
  meaning: so many certificate requests are pending that the machine approver has stopped approving any
  advice: >-
    Find the node that keeps asking and why it is refused. Approve the requests of the nodes that you know, which
    node_csr does after checking them.
  command: oc get csr
  source: https://github.com/openshift/cluster-machine-approver/blob/main/pkg/controller/controller.go
  matches:
    - 'csr-x2x4z: Pending CSRs: 131; Max pending allowed: 106. Ignoring all CSRs as too many recent pending CSRs seen'

- id: machine-hook
  topic: drain
  pattern:
    - Drain operation currently blocked by
    - Waiting for pre-(?:drain|terminate) hooks to succeed
  meaning: >-
    a lifecycle hook holds the Machine's deletion until its owner is done, as etcd's does until a replacement member is
    in
  advice: >-
    Read the log of the controller that owns the hook, and give it what it waits for. Do not remove the hook of a
    control-plane Machine.
  command: kubectl describe machines -A
  source: https://github.com/openshift/machine-api-operator/blob/main/pkg/controller/machine/controller.go
  passing: true
  matches:
    - 'Drain operation currently blocked by: [{Name:EtcdQuorumOperator Owner:clusteroperator/etcd}]'
    - 'Waiting for pre-drain hooks to succeed (hooks: pre-drain.delete.hook.machine.cluster.x-k8s.io/backup)'
    - 'Waiting for pre-terminate hooks to succeed (hooks: pre-terminate.delete.hook.machine.cluster.x-k8s.io/kcp-cleanup)'

- id: machine-volumes-attached
  topic: drain
  pattern:
    - Waiting for [Nn]ode volumes to be detached
    - additional attached disks detected, block vm destruction
  meaning: volumes are still attached to the drained node, so its Machine is not removed
  advice: >-
    Find what still uses them, often a DaemonSet's pod, which a drain leaves. End it, or set nodeVolumeDetachTimeout.
    The CSI controller's log shows a detach that fails.
  command: kubectl get volumeattachments
  source: https://github.com/kubernetes-sigs/cluster-api/blob/main/core/reconcilers/machine/machine_controller.go
  passing: true
  matches:
    - Waiting for Node volumes to be detached (started at 2026-01-05T08:00:00Z)
    - additional attached disks detected, block vm destruction and wait for disks to be detached

- id: provider-id-unmatched
  topic: machine
  pattern: 'Waiting for a Node with spec\.providerID \S{1,400} to exist'
  meaning: >-
    no Node has the Machine's providerID, because the node has not joined or no cloud controller manager has set it
  advice: >-
    If the Node exists, get the cloud controller manager running in the workload cluster. Otherwise read cloud-init's
    output on the instance.
  command: kubectl get nodes -o custom-columns=NAME:.metadata.name,ID:.spec.providerID
  source: https://github.com/kubernetes-sigs/cluster-api/blob/main/core/reconcilers/machine/machine_controller_status.go
  passing: true
  matches:
    - 'NodeHealthy: Waiting for a Node with spec.providerID aws:///eu-west-1a/i-1 to exist'

- id: cloud-does-not-know-node
  topic: node
  pattern:
    - 'failed to get instance metadata for node \S{1,260} .{0,200}instance not found'
    - because it does not exist in the cloud provider
  meaning: >-
    the cloud controller manager finds no instance for the Node, which is gone or has another name or providerID in the
    cloud
  advice: >-
    If the machine runs, give its kubelet the instance's name or the right --provider-id, and check the controller's
    region and account.
  command: 'kubectl get node NODE -o jsonpath={.spec.providerID}'
  source: https://github.com/kubernetes/kubernetes/blob/master/staging/src/k8s.io/cloud-provider/controllers/node/node_controller.go
  matches:
    - 'error syncing ''w1'': failed to get instance metadata for node w1: instance not found, requeuing'
    - Deleting node w1 because it does not exist in the cloud provider

- id: cloud-other-address
  topic: node
  pattern: failed to get node address from cloud provider that matches ip
  meaning: >-
    the kubelet's --node-ip is not an address that the cloud lists for the instance, so the Node stays uninitialized
  advice: Set --node-ip to one of the instance's addresses, or tell the cloud controller manager about that network.
  command: kubectl describe node NODE
  detail: 'matches ip: ([\da-f.:]+)'
  source: https://github.com/kubernetes/kubernetes/blob/master/staging/src/k8s.io/cloud-provider/node/helpers/address.go
  matches:
    - 'provided node ip for node "w1" is not valid: failed to get node address from cloud provider that matches ip: 192.0.2.9'

- id: nodepool-limit
  topic: autoscaler
  pattern:
    - all available instance types exceed limits for (?:nodepool|provisioner)
    - node limits have been exhausted for nodepool
    - 'resource usage (?:of \S{1,20} )?exceeds limit'
  meaning: the Karpenter NodePool has reached its limits
  advice: Raise spec.limits of the NodePool, or add another that the pod may use.
  command: kubectl describe nodepools
  source: https://github.com/kubernetes-sigs/karpenter/blob/main/pkg/controllers/provisioning/scheduling/scheduler.go
  matches:
    - Failed to schedule pod, all available instance types exceed limits for nodepool (NodePool=default)
    - 'Failed to schedule pod, all available instance types exceed limits for provisioner: "default"'
    - Failed to schedule pod, node limits have been exhausted for nodepool (NodePool=default)
    - launching node, cpu resource usage of 1008 exceeds limit of 1000

- id: nodepool-no-instance-type
  topic: autoscaler
  pattern:
    - no instance type (?:met|which|satisfied|has enough resources|has the required offering)
    - requirements filtered out all (?:compatible )?(?:available )?instance types
  meaning: >-
    no instance type that the Karpenter NodePool allows is both on offer and fit for the pod together with the
    DaemonSets
  advice: >-
    Allow more instance families, sizes, zones or capacity types in the NodePool's requirements, or lower the pod's
    requests.
  command: kubectl describe nodepools
  source: https://github.com/kubernetes-sigs/karpenter/blob/main/pkg/controllers/provisioning/scheduling/nodeclaim.go
  matches:
    - 'Failed to schedule pod, no instance type met all requirements, requirements=karpenter.sh/nodepool In [default]'
    - Failed to schedule pod, no instance type which had enough resources and the required offering met the scheduling requirements
    - 'no instance type satisfied resources {"cpu":"96"} and requirements karpenter.sh/nodepool In [default]'
    - 'Failed to schedule pod, no instance type has enough resources, requirements=karpenter.sh/nodepool In [default]'
    - 'Failed to schedule pod, no instance type has the required offering, requirements=karpenter.sh/nodepool In [default]'
    - NodePool requirements filtered out all compatible available instance types

- id: nodepool-incompatible
  topic: autoscaler
  pattern: incompatible requirements, (?:key |label )
  meaning: the pod's selector or affinity asks for a label or value that no Karpenter NodePool gives its nodes
  advice: Add that label or value to a NodePool's template or requirements, or correct the pod's selector.
  command: kubectl describe nodepools
  detail: 'incompatible requirements, (?:key|label) "?([\w./-]+)'
  source: https://github.com/kubernetes-sigs/karpenter/blob/main/pkg/controllers/provisioning/scheduling/nodeclaim.go
  matches:
    - Failed to schedule pod, incompatible requirements, label "team" does not have known values
    - 'Failed to schedule pod, incompatible requirements, key kubernetes.io/arch, kubernetes.io/arch In [arm64] not in kubernetes.io/arch In [amd64]'

- id: no-nodepool
  topic: autoscaler
  pattern:
    - no (?:dynamic )?nodepools found
    - ignoring nodepool, not ready
  meaning: Karpenter has no NodePool that is Ready, usually because its NodeClass is not
  advice: >-
    Create a NodePool, or read the conditions of its NodeClass for the subnet, security group, image or role that it
    lacks.
  command: kubectl describe nodepools
  source: https://github.com/kubernetes-sigs/karpenter/blob/main/pkg/controllers/provisioning/provisioner.go
  matches:
    - '{"level":"INFO","message":"no nodepools found","controller":"provisioner"}'
    - '{"level":"ERROR","message":"ignoring nodepool, not ready","NodePool":{"name":"default"}}'

- id: nodeclaim-not-initialized
  topic: machine
  pattern:
    - 'StartupTaint "\S{1,400}" still exists'
    - was requested but not registered
  meaning: the new node has joined, but the agent that should lift its startup taint or offer its device has not done so
  advice: Get that DaemonSet's pod running on the node, and check that it tolerates all of the NodePool's taints.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  detail: '(?:StartupTaint|Resource) "(\S+)"'
  source: https://github.com/kubernetes-sigs/karpenter/blob/main/pkg/controllers/nodeclaim/lifecycle/initialization.go
  passing: true
  matches:
    - Initialized Unknown StartupTaintsExist StartupTaint "node.cilium.io/agent-not-ready=true:NoExecute" still exists
    - Initialized Unknown ResourceNotRegistered Resource "nvidia.com/gpu" was requested but not registered

- id: nodepool-budget
  topic: autoscaler
  pattern: 'No allowed disruptions .{0,60}due to blocking budget'
  meaning: a disruption budget of the Karpenter NodePool allows no node to be replaced now
  advice: >-
    Look at the schedule and nodes of spec.disruption.budgets. Nodes that are not Ready or are being removed count
    against it.
  command: kubectl describe nodepools
  source: https://github.com/kubernetes-sigs/karpenter/blob/main/pkg/controllers/disruption/events/events.go
  passing: true
  matches:
    - DisruptionBlocked nodepool/default No allowed disruptions for disruption reason Drifted due to blocking budget

- id: kept-for-local-storage
  topic: autoscaler
  pattern: pod with local storage present
  meaning: a pod with an emptyDir or hostPath volume keeps the autoscaler from removing the node
  advice: >-
    If that volume holds nothing of value, name it in the pod's annotation
    cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  detail: 'storage present: ([\w.-]+)'
  source: https://github.com/kubernetes-sigs/cluster-autoscaler/blob/main/pkg/simulator/drainability/rules/localstorage/rule.go
  passing: true
  matches:
    - 'Node w1 cannot be removed: pod with local storage present: cache-0'

- id: kept-by-annotation
  topic: autoscaler
  pattern: pod annotated as not safe to evict present
  meaning: a pod's safe-to-evict annotation of false keeps the autoscaler from removing the node
  advice: >-
    Wait for that pod to end, or ask its owner whether it needs the annotation. Such pods are best kept together in one
    group.
  command: kubectl get pods -A -o wide --field-selector spec.nodeName=NODE
  detail: 'evict present: ([\w.-]+)'
  source: https://github.com/kubernetes-sigs/cluster-autoscaler/blob/main/pkg/simulator/drainability/rules/notsafetoevict/rule.go
  passing: true
  matches:
    - 'Node w1 cannot be removed: pod annotated as not safe to evict present: runner-x2x4z'

- id: kept-by-budget
  topic: autoscaler
  pattern: not enough pod disruption budget to move
  meaning: a PodDisruptionBudget that allows no eviction keeps the autoscaler from removing the node
  advice: Add a replica to that workload, or fix its unhealthy pods, so that the budget allows one eviction.
  command: kubectl get poddisruptionbudgets -A
  detail: 'budget to move ([\w./-]+)'
  source: https://github.com/kubernetes-sigs/cluster-autoscaler/blob/main/pkg/simulator/drainability/rules/pdb/rule.go
  passing: true
  matches:
    - 'Node w1 cannot be removed: not enough pod disruption budget to move shop/db-0'

- id: instances-never-join
  topic: autoscaler
  pattern: 'Removing (?:\d{1,5} )?unregistered nodes? (?:for node group )?\S'
  meaning: instances of the group did not become Nodes within max-node-provision-time, so the autoscaler removes them
  advice: >-
    Read the console and the kubelet's log of a new instance before it goes. Usually its role may not join, its user
    data is wrong, or it cannot reach the API server.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  source: https://github.com/kubernetes-sigs/cluster-autoscaler/blob/main/pkg/core/static_autoscaler.go
  matches:
    - 'static_autoscaler.go:812] Removing 2 unregistered nodes for node group eks-a'

- id: unknown-instance-type
  topic: autoscaler
  pattern: uses the unknown EC2 instance type
  meaning: the group's instance type is newer than the autoscaler's list of types
  advice: >-
    Upgrade the autoscaler, or let it fetch the list: turn off --aws-use-static-instance-list and allow
    ec2:DescribeInstanceTypes.
  command: kubectl get configmaps -A --field-selector metadata.name=cluster-autoscaler-status -o yaml
  detail: 'instance type "(\S+)"'
  source: https://github.com/kubernetes/autoscaler/blob/master/cluster-autoscaler/cloudprovider/aws/aws_manager.go
  outranks: [no-template]
  matches:
    - 'Unable to build proper template node for eks-a: ASG "eks-a" uses the unknown EC2 instance type "m8g.large"'
