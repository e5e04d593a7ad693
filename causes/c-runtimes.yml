---
# What containerd, CRI-O, runc, crun and the GPU's runtime say of images and containers.
- id: mirror-lacks-image
  topic: pull
  pattern: 'Mirrors also failed: \[.{0,800}manifest unknown.{0,400}\]\): .{0,400}pinging container registry'
  meaning: the node's mirror does not have the image, and the node cannot reach the original registry
  advice: >-
    Copy the image to the mirror by its digest, and check that the mirror rule names the path to which it was copied.
  command: ssh NODE cat /etc/containers/registries.conf
  source: https://github.com/containers/container-libs/blob/main/image/docker/docker_image_src.go
  outranks: [pull-unreachable]
  matches:
    - >-
      Failed to pull image "quay.io/a/b@sha256:12": (Mirrors also failed: [mirror.test/a/b@sha256:12: reading manifest
      sha256:12 in mirror.test/a/b: manifest unknown]): quay.io/a/b@sha256:12: pinging container registry quay.io: dial
      tcp 192.0.2.7:443: i/o timeout

- id: pull-unauthorized
  topic: pull
  pattern:
    - pull access denied
    - no basic auth credentials
    - 'failed to authorize: .{0,600}(?:401 Unauthorized|403 Forbidden)'
    - '(?:failed to resolve reference|pulling from host) .{0,600}(?:401 Unauthorized|403 Forbidden)'
    - 'unable to retrieve auth token: invalid username/password'
    - requested access to the resource is denied
    - 'reading manifest .{1,600}(?:unauthorized|authentication required)'
    - 'unauthorized: (?:authentication required|access to the requested resource is not authorized)'
  meaning: >-
    the registry refuses the pull, probably because the pull secret or the node's credentials are missing, wrong or
    expired
  advice:
    default: >-
      Renew the pull secret and name it in the pod's or its ServiceAccount's imagePullSecrets, or give the node's own
      role the right to pull. Some registries answer a misspelt repository alike.
    openshift: >-
      Renew the registry's entry in the Secret pull-secret in openshift-config, or in the pod's own pull secret. Some
      registries answer a misspelt repository alike.
    eks: >-
      For ECR, give the node's role AmazonEC2ContainerRegistryPullOnly, and allow it in the repository's policy. For
      another registry, renew the pod's pull secret.
    aks: >-
      For ACR, give the kubelet's identity the role AcrPull, as az aks update --attach-acr does. For another registry,
      renew the pod's pull secret.
    gke: >-
      For Artifact Registry, give the nodes' service account roles/artifactregistry.reader. For another registry, renew
      the pod's pull secret.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/containerd/containerd/blob/main/core/remotes/docker/resolver.go
  matches:
    - >-
      Failed to pull image "a": pull access denied, repository does not exist or may require authorization: server
      message: insufficient_scope: authorization failed
    - 'Failed to pull image "a": authorization failed: no basic auth credentials'
    - 'Failed to pull image "a": failed to authorize: failed to fetch anonymous token: unexpected status: 401 Unauthorized'
    - 'Failed to pull image "a": failed to authorize: failed to fetch oauth token: unexpected status: 403 Forbidden'
    - 'failed to resolve reference "registry.test/a:1": unexpected status from HEAD request to https://registry.test/v2/a/manifests/1: 401 Unauthorized'
    - 'pulling from host registry.test failed with status code [manifests 1]: 403 Forbidden'
    - 'initializing source docker://registry.test/a:1: unable to retrieve auth token: invalid username/password: unknown'
    - 'Failed to pull image "a": denied: requested access to the resource is denied'
    - 'reading manifest 1 in registry.test/a: unauthorized'
    - 'reading manifest 1 in registry.test/a: authentication required'
    - 'Error response from daemon: unauthorized: authentication required'
    - 'Error response from daemon: unauthorized: access to the requested resource is not authorized'
  never_matches:
    - 'Failed to pull image "a": reading manifest 1 in registry.test/a: manifest unknown'

- id: credential-provider-fails
  topic: node
  pattern: error execing credential provider plugin
  meaning: the kubelet's helper for registry credentials fails, so it pulls without any
  advice: >-
    Read the helper's own error in that line. Usually the node has no cloud role, or cannot reach the metadata service
    or the registry's API.
  command: ssh NODE sudo journalctl -u kubelet -n 100 --no-pager
  detail: 'provider plugin (\S+) for'
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/credentialprovider/plugin/plugin.go
  passing: true
  matches:
    - >-
      "Failed to provide credentials for image" err="error execing credential provider plugin ecr-credential-provider
      for image registry.test/a: exit status 1"

- id: pull-wrong-platform
  topic: pull
  pattern:
    - no match for platform in manifest
    - no image found in (?:manifest list|image index) for architecture
  meaning: the image is not built for the node's CPU architecture or operating system
  advice: >-
    Publish the image for that platform too, or keep the pod off such nodes with a nodeSelector on kubernetes.io/arch or
    kubernetes.io/os.
  command: kubectl get nodes -L kubernetes.io/arch,kubernetes.io/os
  detail: 'for architecture "?(\w+)'
  source: https://github.com/containerd/containerd/blob/main/core/images/image.go
  matches:
    - 'Failed to pull image "a": rpc error: code = NotFound desc = failed to pull and unpack image "a": no match for platform in manifest: not found'
    - 'choosing image instance: no image found in manifest list for architecture "arm64", variant "v8", OS "linux"'
    - 'choosing image instance: no image found in image index for architecture "arm64", variant "v8", OS "linux"'

- id: pull-schema-1
  topic: pull
  pattern:
    - is no longer supported since containerd v2
    - schema 1 image manifests are no longer supported
  meaning: the image is in Docker's old schema 1 format, which containerd 2 no longer pulls
  advice: Build or push the image again with a current tool, or move to a newer tag of it.
  command: kubectl -n NAMESPACE describe pod POD
  source: https://github.com/containerd/containerd/blob/main/core/remotes/docker/resolver.go
  matches:
    - >-
      not implemented: media type "application/vnd.docker.distribution.manifest.v1+prettyjws" is no longer supported
      since containerd v2.0, please rebuild the image
    - 'Failed to pull image "a": schema 1 image manifests are no longer supported: invalid argument'

- id: pull-short-name
  topic: pull
  pattern:
    - short name mode is enforcing, but image name
    - 'short-name "\S{1,260}" did not resolve to an alias'
    - short-name resolution enforced but cannot prompt
  meaning: the image's name has no registry, and the node's CRI-O will not guess one
  advice: >-
    Write the name in full, as in docker.io/library/nginx, or give the node an alias or a single entry in
    unqualified-search-registries.
  command: ssh NODE cat /etc/containers/registries.conf
  detail: 'image name (\S+) returns|short-name "(\S+)"'
  source: https://github.com/cri-o/cri-o/blob/main/internal/storage/image.go
  matches:
    - 'Failed to inspect image "": rpc error: code = Unknown desc = short name mode is enforcing, but image name nginx:1.27 returns ambiguous list'
    - short-name "nginx:1.27" did not resolve to an alias and no unqualified-search registries are defined in "/etc/containers/registries.conf"
    - short-name resolution enforced but cannot prompt without a TTY

- id: pull-unsigned
  topic: pull
  pattern: A signature was required, but no signature exists
  meaning: the node's policy demands a signature for the image, and finds none, as when a mirror was filled without them
  advice: >-
    Sign the image or copy its signatures to the mirror, and check that /etc/containers/registries.d says where they
    are.
  command: ssh NODE cat /etc/containers/policy.json
  source: https://github.com/containers/container-libs/blob/main/image/signature/policy_eval_sigstore.go
  matches:
    - 'Failed to pull image "a": SignatureValidationFailed: Source image rejected: A signature was required, but no signature exists'

- id: pull-forbidden-registry
  topic: pull
  pattern:
    - 'Running image \S{1,400} is rejected by policy'
    - 'registry \S{1,260} is blocked in /'
  meaning: the node's policy does not allow images from that registry
  advice:
    default: Use an allowed registry, or allow this one in /etc/containers/policy.json and registries.conf.
    openshift: >-
      Use an allowed registry, or change allowedRegistries or blockedRegistries in image.config.openshift.io/cluster.
  command: ssh NODE cat /etc/containers/policy.json
  detail: 'Running image (\S+)|registry (\S+) is blocked'
  source: https://github.com/containers/container-libs/blob/main/image/signature/policy_eval_simple.go
  matches:
    - 'Source image rejected: Running image docker://registry.test/a:1 is rejected by policy.'
    - >-
      initializing source docker://registry.test/a:1: registry registry.test is blocked in
      /etc/containers/registries.conf or /etc/containers/registries.conf.d

- id: registries-file
  topic: pull
  pattern:
    - loading registries configuration
    - mixing sysregistry v1/v2 is not supported
  meaning: the node's registries.conf or one of its drop-ins is not valid
  advice: >-
    Correct the file that the message names, using only the version 2 format with [[registry]] tables, then restart
    CRI-O.
  command: ssh NODE grep -r . /etc/containers/registries.conf /etc/containers/registries.conf.d
  detail: 'configuration "(\S+)"'
  source: https://github.com/containers/container-libs/blob/main/image/pkg/sysregistriesv2/system_registries_v2.go
  matches:
    - 'loading registries configuration "/etc/containers/registries.conf": toml: line 7: expected a top-level item to end with a newline'
    - mixing sysregistry v1/v2 is not supported

- id: pull-corrupt
  topic: pull
  pattern:
    - 'unexpected commit digest sha256:'
    - Digest did not match, expected
    - 'wrong diff id .{0,80}calculated on extraction'
    - 'failed to extract layer .{0,600}(?:invalid tar header|gzip: invalid)'
  meaning: >-
    a layer arrives or unpacks with the wrong content, probably through a proxy or mirror that damages it, or a fault of
    the node's disk or memory
  advice: >-
    Pull the image on another node. If it fails there too, push it again or refresh the mirror's copy, and otherwise
    check this node's disk and memory.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  source: https://github.com/containerd/containerd/blob/main/plugins/content/local/writer.go
  matches:
    - 'failed commit on ref "layer-sha256:12": unexpected commit digest sha256:34, expected sha256:12: failed precondition'
    - 'writing blob: Digest did not match, expected sha256:12, got sha256:34'
    - 'error unpacking image: wrong diff id calculated on extraction "sha256:12"'
    - 'failed to pull and unpack image "a": failed to extract layer sha256:12: archive/tar: invalid tar header'
    - 'failed to pull and unpack image "a": failed to extract layer sha256:12: gzip: invalid checksum'

- id: pull-cut-off
  topic: pull
  pattern: 'short read: expected \d{1,20} bytes but got'
  meaning: the download of a layer is cut off, probably by a proxy, a firewall or the registry's own storage
  advice: >-
    Raise the size and time limits of any proxy or ingress before the registry, and check the MTU on the node's path to
    it.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  source: https://github.com/containerd/containerd/blob/main/core/content/helpers.go
  passing: true
  matches:
    - 'failed to pull and unpack image "a": short read: expected 73400320 bytes but got 1048576: unexpected EOF'

- id: image-not-loaded
  topic: pull
  pattern: is not present with pull policy of Never
  meaning: the image may not be pulled, and it was never loaded on this node or was removed as unused
  advice: >-
    Load the image into the runtime of every node that may run the pod, or push it to a registry and set imagePullPolicy
    to IfNotPresent.
  command: ssh NODE sudo crictl images
  detail: 'Container image "(\S+)"'
  source: https://github.com/kubernetes/kubernetes/blob/master/pkg/kubelet/images/image_manager.go
  matches:
    - Container image "app:dev" is not present with pull policy of Never

- id: containerd-content-lost
  topic: sandbox
  pattern:
    - 'failed to get reader from content store: content digest'
    - 'parent snapshot \S{1,200} does not exist'
  meaning: >-
    containerd's records name image layers that are no longer on its disk, as after files were removed by hand or a
    crash
  advice: >-
    Have the node pull that image afresh: remove it with crictl rmi, if its registry still has it. If many images are
    hit, drain and replace the node.
  command: ssh NODE sudo ctr -n k8s.io images check
  source: https://github.com/containerd/containerd/blob/main/core/diff/apply/apply.go
  matches:
    - 'error unpacking image: failed to extract layer sha256:12: failed to get reader from content store: content digest sha256:34: not found'
    - 'failed to create containerd container: parent snapshot sha256:12 does not exist: not found'

- id: no-d-type
  topic: startup
  pattern:
    - does not support d_type
    - is formatted without d_type support
  meaning: the runtime's folder is on an XFS filesystem that was made with ftype=0, on which overlayfs does not work
  advice: Move the runtime's folder to ext4, or to an XFS filesystem that was made with ftype=1.
  command: ssh NODE sudo xfs_info /var/lib
  source: https://github.com/containerd/containerd/blob/main/plugins/snapshots/overlay/overlay.go
  matches:
    - >-
      failed to load plugin: /var/lib/containerd/io.containerd.snapshotter.v1.overlayfs does not support d_type. If the
      backing filesystem is xfs, please reformat
    - 'overlay: the backing xfs filesystem is formatted without d_type support, which leads to incorrect behavior.'

- id: no-overlay
  topic: startup
  pattern: '''overlay'' is not supported over'
  meaning: the runtime's folder is on a filesystem that overlayfs cannot use, such as ZFS, NFS or another overlay
  advice: >-
    Put the runtime's storage on ext4 or XFS, or set mount_program to fuse-overlayfs in /etc/containers/storage.conf.
  command: ssh NODE findmnt -T /var/lib/containers
  detail: 'supported over (\w+)'
  source: https://github.com/containers/container-libs/blob/main/storage/drivers/overlay/overlay.go
  outranks: [runtime-setting]
  matches:
    - 'level=fatal msg="validating root config: failed to get store to set defaults: ''overlay'' is not supported over zfs, a mount_program is required"'

- id: containerd-config-version
  topic: startup
  pattern:
    - expected containerd config version equal to or less than
    - 'invalid (?:disabled )?plugin (?:key )?URI "\S{1,80}" expect io\.containerd'
  meaning: containerd's config.toml is written for another version of containerd
  advice: >-
    Make the file's version and its plugin names fit the installed containerd. Start from the output of containerd
    config default.
  command: ssh NODE containerd --version
  source: https://github.com/containerd/containerd/blob/main/cmd/containerd/server/config/config.go
  outranks: [runtime-setting]
  matches:
    - 'containerd: failed to load TOML from /etc/containerd/config.toml: expected containerd config version equal to or less than `2`, got `3`'
    - 'containerd: failed to load TOML from /etc/containerd/config.toml: invalid disabled plugin URI "cri" expect io.containerd.x.vx'

- id: runtime-answer-too-large
  topic: node
  pattern: '(?:ListPodSandbox|ListContainers).{0,300}received message larger than max'
  meaning: the runtime has so many dead containers or sandboxes that their list is too large for the kubelet
  advice: >-
    Find the workload that makes them, often Jobs that fail again and again, and stop it. Then remove the exited
    containers and sandboxes with crictl.
  command: ssh NODE sudo crictl pods --state NotReady --quiet
  source: https://github.com/grpc/grpc-go/blob/master/rpc_util.go
  matches:
    - >-
      "ListPodSandbox with filter from runtime service failed" err="rpc error: code = ResourceExhausted desc = grpc:
      received message larger than max (16794825 vs. 16777216)"
    - >-
      "ListContainers with filter from runtime service failed" err="rpc error: code = ResourceExhausted desc = grpc:
      received message larger than max (16794825 vs. 16777216)"

- id: crun-too-old
  topic: sandbox
  pattern: '(?:create failed|creation error|crun): unknown version specified'
  meaning: the node's crun is too old for the OCI specification that its runtime writes
  advice: Install crun 1.14.3 or later, or point the runtime at the crun that came with it.
  command: ssh NODE crun --version
  source: https://github.com/cri-o/cri-o/issues/8833
  matches:
    - 'Error: container create failed: unknown version specified'
    - 'level=error msg="Container creation error: unknown version specified"'
    - 'OCI runtime error: crun: unknown version specified'

- id: runc-in-lxc
  topic: sandbox
  pattern: 'open sysctl \S{1,80} file: reopen fd \d{1,5}: permission denied'
  meaning: the node is an LXC container, whose AppArmor profile denies what newer versions of runc do in /proc
  advice: >-
    Update LXC, Incus or Proxmox on the host to a version with the corrected profile, and restart the node. Keep runc,
    as the change closes a security hole.
  command: ssh NODE systemd-detect-virt
  source: https://github.com/opencontainers/runc/issues/4968
  matches:
    - 'error during container init: open sysctl net.ipv4.ip_unprivileged_port_start file: reopen fd 8: permission denied: unknown'

- id: rlimit-denied
  topic: sandbox
  pattern:
    - 'error setting rlimit type \d{1,2}: operation not permitted'
    - 'setrlimit `RLIMIT_\w{1,12}`: Operation not permitted'
  meaning: the runtime asks for a higher ulimit than the node allows, most often for open files
  advice: >-
    Lower the limit in the runtime's default_ulimits or base spec, or raise fs.nr_open and the runtime's LimitNOFILE to
    match it.
  command: ssh NODE sysctl fs.nr_open
  source: https://github.com/opencontainers/runc/blob/main/libcontainer/init_linux.go
  matches:
    - 'unable to start container process: error setting rlimits for ready process: error setting rlimit type 7: operation not permitted'
    - 'container create failed: setrlimit `RLIMIT_NOFILE`: Operation not permitted'

- id: cgroup-controller-off
  topic: sandbox
  pattern:
    - 'controller `\w{1,12}` is not available'
    - cgroups in hybrid mode not supported
  meaning: a cgroup controller that the container needs is off on the node, or is not delegated to the runtime
  advice: >-
    Boot with systemd.unified_cgroup_hierarchy=1 and without a cgroup_disable for it. On a node that is itself a
    container, delegate that controller to it.
  command: ssh NODE cat /proc/cmdline /sys/fs/cgroup/cgroup.controllers
  detail: 'controller `(\w+)`'
  source: https://github.com/containers/crun/blob/main/src/libcrun/cgroup-resources.c
  matches:
    - 'container create failed: the requested cgroup controller `cpuset` is not available'
    - 'container create failed: cgroups in hybrid mode not supported, drop all controllers from cgroupv2'

- id: systemd-overloaded
  topic: sandbox
  pattern:
    - 'Timeout waiting for systemd to create \S{1,200}\.scope'
    - 'sd-bus call: (?:Connection timed out|Transport endpoint is not connected)'
  meaning: >-
    systemd on the node does not answer the runtime in time, probably because it is busy with very many mounts or units
  advice: >-
    See how much CPU process 1 uses and how many mount units it has. Run fewer pods with many volumes there, and reboot
    the node if systemd hangs.
  command: ssh NODE systemctl list-jobs --no-pager
  source: https://github.com/opencontainers/cgroups/blob/main/systemd/common.go
  passing: true
  matches:
    - 'runc create failed: unable to apply cgroup configuration: Timeout waiting for systemd to create crio-1a2b.scope'
    - 'container create failed: sd-bus call: Connection timed out'
    - 'container create failed: sd-bus call: Transport endpoint is not connected'

- id: no-seccomp-profile
  topic: sandbox
  pattern:
    - 'cannot load seccomp profile "\S{1,400}".{0,500}no such file'
    - 'unable to load local profile "\S{1,400}".{0,500}no such file'
  meaning: the pod's Localhost seccomp profile is not on the node
  advice: Put the profile under /var/lib/kubelet/seccomp on every node that may run the pod, or use RuntimeDefault.
  command: ssh NODE sudo ls -R /var/lib/kubelet/seccomp
  detail: 'profile "(\S+)"'
  source: https://github.com/containerd/containerd/blob/main/contrib/seccomp/seccomp.go
  matches:
    - >-
      failed to create containerd container: cannot load seccomp profile "/var/lib/kubelet/seccomp/audit.json": open
      /var/lib/kubelet/seccomp/audit.json: no such file or directory
    - 'setup seccomp: unable to load local profile "/var/lib/kubelet/seccomp/audit.json": open /var/lib/kubelet/seccomp/audit.json: no such file or directory'

- id: no-apparmor-profile
  topic: sandbox
  pattern:
    - apparmor profile not found
    - 'apparmor failed to apply profile: .{0,120}no such file'
  meaning: the pod's AppArmor profile is not loaded on the node
  advice: Load the profile with apparmor_parser on every node that may run the pod, and keep it in /etc/apparmor.d.
  command: ssh NODE sudo aa-status
  detail: 'profile not found ([\w.-]+)'
  source: https://github.com/containerd/containerd/blob/main/internal/cri/sputil/apparmor_linux.go
  matches:
    - 'failed to generate apparmor spec opts: apparmor profile not found k8s-deny-write'
    - 'unable to apply apparmor profile: apparmor failed to apply profile: write /proc/self/attr/apparmor/exec: no such file or directory'

- id: relabel-fails
  topic: sandbox
  pattern: 'relabel failed /\S{1,400} .{0,600}(?:operation not supported|read-only file system|permission denied)'
  meaning: the runtime cannot set SELinux labels on the pod's volume, whose filesystem does not take them
  advice: >-
    Mount the volume with a context= option, or have its CSIDriver declare seLinuxMount. If the filesystem has become
    read-only, repair it.
  command: ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager
  source: https://github.com/cri-o/cri-o/blob/main/server/label_linux.go
  matches:
    - 'relabel failed /var/lib/kubelet/pods/1/volumes/data: lsetxattr /var/lib/kubelet/pods/1/volumes/data: operation not supported'
    - 'relabel failed /var/lib/kubelet/pods/1/volumes/data: lsetxattr /var/lib/kubelet/pods/1/volumes/data: read-only file system'
    - 'relabel failed /var/lib/kubelet/pods/1/volumes/data: lsetxattr /var/lib/kubelet/pods/1/volumes/data: permission denied'

- id: no-cdi-device
  topic: sandbox
  pattern: unresolvable CDI devices
  meaning: the node has no CDI specification for the device that the pod was given
  advice: >-
    Generate it again, for NVIDIA with nvidia-ctk cdi generate or by restarting the toolkit's pod, and check that it is
    in /etc/cdi or /var/run/cdi.
  command: ssh NODE ls /etc/cdi /var/run/cdi
  detail: 'CDI devices ([^\s,"]+)'
  source: https://github.com/cncf-tags/container-device-interface/blob/main/pkg/cdi/cache.go
  matches:
    - 'CDI device injection failed: unresolvable CDI devices nvidia.com/gpu=GPU-1a2b'

- id: gpu-gone
  topic: sandbox
  pattern: 'nvidia-container-cli\S{0,8} device error: .{0,120}unknown device'
  meaning: >-
    the GPU or MIG device that the pod was given no longer exists under that id, as after a change of the MIG layout or
    a GPU fault
  advice: Compare nvidia-smi -L with the id, restart the device plugin's pod on the node, and recreate the pod.
  command: ssh NODE nvidia-smi -L
  source: https://github.com/NVIDIA/nvidia-container-toolkit/issues/203
  matches:
    - 'error running hook #0: exit status 1, stderr: nvidia-container-cli: device error: GPU-1a2b: unknown device'

- id: gpu-plugin-no-runtime
  topic: sandbox
  pattern:
    - Incompatible strategy detected
    - invalid device discovery strategy
    - '(?:could not load NVML library|Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND)'
  meaning: >-
    NVIDIA's device plugin does not see the driver, probably because its pod does not run under the nvidia runtime or
    the node has no GPU
  advice: >-
    Run nvidia-ctk runtime configure with --set-as-default and restart the runtime, or give the plugin runtimeClassName
    nvidia. Keep it off nodes with no GPU.
  command: ssh NODE nvidia-smi
  source: https://github.com/NVIDIA/k8s-device-plugin/blob/main/internal/plugin/factory.go
  matches:
    - 'E0105 08:00:01.000000 1 factory.go:112] Incompatible strategy detected auto'
    - 'error starting plugins: failed to construct resource managers: invalid device discovery strategy'
    - 'Detected non-NVML platform: could not load NVML library: libnvidia-ml.so.1: cannot open shared object file'
    - 'Failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND.'

- id: gpu-mig-layout
  topic: sandbox
  pattern: invalid MIG configuration
  meaning: the node's MIG layout does not fit the device plugin's strategy, or a GPU is in MIG mode with no instances
  advice: >-
    With the strategy single, give every GPU the same MIG profile. Otherwise set the strategy to mixed, or correct the
    node's nvidia.com/mig.config label.
  command: ssh NODE nvidia-smi -L
  source: https://github.com/NVIDIA/k8s-device-plugin/blob/main/internal/rm/device_map.go
  matches:
    - 'error building device map: invalid MIG configuration: at least one device with migEnabled=true was not configured correctly'

- id: gpu-marked-unhealthy
  topic: sandbox
  pattern: 'XidCriticalError: Xid=\d{1,3} on Device=\S{1,80} marking device as unhealthy'
  meaning: a GPU reported a critical error, so the device plugin no longer offers it
  advice: >-
    Drain the node, and reset the GPU or reboot. Then restart the device plugin's pod, which does not take a GPU back by
    itself.
  command: ssh NODE nvidia-smi -q
  detail: '(Xid=\d+)'
  source: https://github.com/NVIDIA/k8s-device-plugin/blob/main/internal/rm/health.go
  matches:
    - 'health.go:175] XidCriticalError: Xid=79 on Device=GPU-1a2b; marking device as unhealthy.'

- id: gpu-driver-too-old
  topic: sandbox
  pattern: 'requirement error: unsatisfied condition: cuda'
  meaning: the node's GPU driver is too old for the CUDA version of the image
  advice: Update the driver, or use an image for an older CUDA.
  command: ssh NODE nvidia-smi
  matches:
    - 'nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.4'

- id: host-path-read-only
  topic: sandbox
  pattern:
    - 'container init caused:.{0,300}mkdir /\S{1,300} read-only file system'
    - 'failed to mkdir "/\S{1,300} mkdir /\S{1,300} read-only file system'
    - 'creating mount source path \S{1,300} mkdir /\S{1,300} read-only file system'
  meaning: >-
    a folder for one of its mounts cannot be made on a read-only filesystem, as with a host path on an immutable node
    image such as Container-Optimized OS, Bottlerocket, Talos or Flatcar
  advice: Mount a writable host path, such as one under /var, or use another node image. The disk need not be faulty.
  command: kubectl -n NAMESPACE describe pod POD
  detail: 'mkdir (/\S+): read-only'
  outranks: [read-only]
  matches:
    - 'starting container process caused: container init caused: mkdir /opt/agent: read-only file system: unknown'
    - 'failed to generate spec: failed to mkdir "/opt/cni/bin": mkdir /opt/cni: read-only file system'
    - "error while creating mount source path '/opt/x': mkdir /opt/x: read-only file system"

- id: capability-denied
  topic: sandbox
  pattern: "unable to apply caps: (?:can't apply capabilities: )?operation not permitted"
  meaning: the container asks for a capability that the node does not give, as Talos gives none SYS_MODULE or SYS_BOOT
  advice: Take that capability out of the pod's securityContext, in its chart's values. A runtime in a container may lack others.
  command: kubectl -n NAMESPACE get pod POD -o yaml
  matches:
    - 'runc create failed: unable to start container process: unable to apply caps: operation not permitted: unknown'
    - "unable to apply caps: can't apply capabilities: operation not permitted"
