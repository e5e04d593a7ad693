---
ancestor: null
releases:
  0.2.0:
    release_date: "2026-12-26"
    changes:
      release_summary: >-
        Explains any unhealthy node, forecasts a drain or an upgrade, and does rolling maintenance. The names,
        approval keys and stored formats of 0.1.0 still work. Some runs that used to pass wrongly now fail or refuse,
        and these are listed under bugfixes.
      major_changes:
        - The area health reports unhealthy nodes, pods that do not start, certificates, Machines and node configs.
          fix_health has three safe fixes for them.
        - forecast says what a drain or an upgrade would do. Every drain makes that forecast first, and warns.
        - maintain drains nodes batch by batch, runs your tasks, reboots, verifies, and resumes where it stopped.
        - performance_profile edits a profile's hugepages. node_kernel_arguments also works with grubby, update-grub
          and bootc.
        - diagnose reads cluster-info dumps, Insights archives, support bundles and pasted text. collect saves a small
          dump to share. diagnose_clusters reads many clusters at once.
      minor_changes:
        - The callback nodecare.core.summary, report.md and report.junit.xml are new. report.json has outcome, failed
          and nodes, and each skipped check has a cause.
        - nodecare_fail_on=skipped ignores checks that do not apply to the cluster.
        - drain_nodes and nodecare's own reboots keep the autoscaler and the health checks away from the node. Set
          nodecare_protect=false to turn that off.
        - With the consent reboot, fix_drains recovers a node that a failed config left stranded, and fix_hugepages
          repairs the boot entry of a node that has no Machine Config Operator.
        - To upgrade, run pip install -r requirements.txt again. cryptography, PySocks and rapidyaml are new, urllib3
          must be 2.3 or later, and the package kubernetes is no longer used.
        - To upgrade, apply the example RBAC roles again. With the old ones, the new checks are skipped.
      security_fixes:
        - A consent or drain option in one inventory group no longer applies to the nodes of another group.
        - Logins follow kubectl's rules for several kubeconfigs, impersonation and proxies. Check which cluster and user
          your runs reach. A kubeconfig that you name now takes precedence over K8S_AUTH_HOST.
        - A token with a line break is no longer printed, and text from the cluster cannot control the terminal.
      bugfixes:
        - nodecare_fail_on now also fails on the new findings, such as a node that is not Ready or a pod that cannot get
          its hugepages. Accept known ones with nodecare_ignore.
        - A run now fails on a variable that is a near miss of one of ours, on two hosts that disagree about a setting
          of the whole run, and on a desired-state file that is empty.
        - A run that would write now fails on an empty list of nodes or areas, on a --limit pattern or host that matches
          no Node, and on a node name that is not exact.
        - A diagnosis now fails on a dump from which nothing can be judged, that holds two clusters, or that is not of
          nodecare_cluster_id. Parts that were left out are skipped checks.
        - A drain of more nodes than their pools allow is refused before the first cordon. Only one control-plane node
          or arbiter is out at a time, also across runs.
        - A drain refuses a node that the Machine Config Operator is updating (mco-updating), and needs stop_vms for a
          VM whose evictionStrategy is External. It fails after 15 seconds on a budget that can never open.
        - Under the Static memory manager, node_hugepages refuses to change pages. node_restart refuses a kubelet that
          would not start again (static-memory-manager, cpu-manager-state).
        - Writes to a pool are refused if they could not take effect (render-blocked, argument-overridden,
          replaces-kubelet-conf, operator-rejects, setting-dropped). A failed canary pauses every pool of the rollout.
        - node_kernel_arguments refuses an argument that Tuned or the image would put back (owned-by-tuned,
          image-argument), a node on which someone has staged an update (pending-deployment), and new pages under the
          Static memory manager. node_kubelet_config refuses a file that the distribution rewrites (generated-file).
        - The autoscaling modules refuse a field that Hive or the platform's controller would revert (owned-by-hive,
          owned-by-operator).
  0.1.0:
    release_date: "2026-12-25"
    changes:
      release_summary: >-
        The first release. It diagnoses and repairs drains, hugepages, pod start-up, autoscaling and virtualization
        placement. report.json, the cordon and pause records, and Leases are at format version 1.
