server: https://192.0.2.5:9345
token: ********
selinux: true
kubelet-arg:
- protect-kernel-defaults=true
