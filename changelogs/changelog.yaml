---
ancestor: null
releases:
  0.3.0:
    release_date: "2027-01-01"
    changes:
      release_summary: >-
        Is right on stock OpenShift must-gathers, forecasts the Machine Config Operator's own drain, names more faults of
        a node, and masks secrets in all that it prints or saves. Drains refuse an outage by default, and maintain
        trusts only evidence from after the work. The names and stored formats of 0.2.0 still work.
      major_changes:
        - nodecare_scenario, and the option scenario, choose between a drain, an upgrade and the loss of nodes.
        - A diagnosis follows a symptom into the logs of node-level pods, failed units and operators' states, compares
          sick nodes with healthy ones, and says what changed. Findings carry their cause, and nodecare_causes adds yours.
        - A forecast judges each replacement by its template, quotas and a dry run, and returns workloads, which says who
          would be down, interrupted or reduced.
        - maintain works only on a cordoned, empty node whose host is that Node's machine, waits for the moved workloads
          first, and returns a node only once its kubelet, DaemonSets and static pods have shown that they work.
        - The annotations nodecare.core/allow and nodecare.core/deny give or withhold consent for one workload.
        - export writes a cluster's desired state. With nodecare_state_name and the consent prune, apply undoes what has
          left that state. Plans say from what to what, and which nodes reboot.
        - fence_nodes powers a silent node off with your tasks, sets the out-of-service taint, and waits for its workloads.
        - maintain gains nodecare_tasks_verify, nodecare_tasks_gate, nodecare_tasks_always, nodecare_skip,
          nodecare_max_batches and nodecare_order. release_nodes gives up a campaign by its name.
        - With nodecare_baseline, findings are new or resolved, and nodecare_fail_on takes new. report.prom has metrics.
      minor_changes:
        - Findings are in the order of their harm, the page opens with a map of the nodes, and progress lines have the time.
        - nodecare_selector picks nodes by label, and forecast takes an inventory of clusters.
        - Pasted kubectl output is read as objects. Advice and commands are those of the node's distribution.
        - The new findings health-mount-hung, health-mtu and health-static-pod.
        - Summaries name a failed unit that the kubelet needs, a frozen runtime, a missing certificate, program or pause
          image, a rejected setting or manifest, a broken CNI file, leaked pod addresses, a full process limit, used-up
          inodes, and what fills a disk.
        - A node or pod whose cause is seen is reported at once, unless a boot or a planned outage could explain it.
      breaking_changes:
        - The package kubernetes, 37 or later, is required again, and with it Python 3.10 wherever a cluster module runs.
          Run pip install -r requirements.txt again.
        - ansible-core 2.16.0 cannot tell maintain which handler has failed. Update it to 2.16.1 or later.
        - Apply the example roles again, as the checks read more kinds. Without the optional pod-logs.yml, a fault that
          leads to a pod's log adds a skipped check. Without dry-run.yml, a forecast notes that it tried no replacement.
        - A dump with no webhook configurations, or a pod of an unknown controller, is forecast as unknown and no longer as
          safe. Add validatingwebhookconfigurations and mutatingwebhookconfigurations to the dump, or use collect.
        - What an entry of desired state does not name is kept. To remove a config's pages, give it an empty list of
          pages. To remove a placement's tolerations, selector or affinity, give that an empty value.
        - The key of a change to desired state, or to a replica count, now covers the value before it. Plan again to get
          keys that approve it.
        - A refreshed OIDC token is now saved in the kubeconfig, as kubectl does. Set persist_config to false to keep the
          file as it is.
        - on_outage and nodecare_on_outage are now refuse everywhere, so a drain that would block or cause an outage does
          not begin. Annotate the workload with nodecare.core/allow=outage, or set warn for the whole run.
        - maintain refuses a campaign with neither tasks nor a reboot, a finished name with other tasks, and a run that
          leaves out a half-done node. Add no-work, campaign-reused or campaign-unfinished to nodecare_override if you
          mean it. Remove run_once and meta end_play from your tasks, and give the play the strategy linear.
        - maintain needs to get the Leases in kube-node-lease and to run the health checks. On Cluster API, protect needs
          to patch Machines. The example role nodecare-remediate allows all of that.
        - A host whose boot id is not its Node's gets no tasks and no repair. For a host that only stands for a node, set
          its connection to none, or override wrong-machine.
        - These warnings are now refusals, which their ids lift - a reboot with a MachineHealthCheck left on
          (health-check-active), surge without a readiness probe (surge-without-probe), run-time hugepages with an
          unreadable memory policy (memory-policy-unknown), a kubelet change with no rollback (no-rollback), and with
          rpm-ostree or pool_kernel_arguments an ignored argument, a CPU list that a node lacks or pages that leave its
          pods no room (argument-ignored, cpu-list, workloads-do-not-fit).
        - Outside OpenShift, a reboot under the Static memory manager is refused until its state file is removed at boot.
          The refusal gives the line to add.
        - On OpenShift, the forecast playbook with no named node now forecasts an upgrade, where your drain options do
          not apply. To forecast your own drain of every node, set nodecare_scenario=drain.
        - A forecast from a must-gather no longer has the warning forecast-unknown for the namespaces that it lacks. To
          fail on that, add skipped to nodecare_fail_on.
        - An entry of nodecare_ignore no longer covers a finding that is also about objects which no entry names. Add
          those, or use a pattern.
      security_fixes:
        - A node name in a Deployment's surge record could put a template into an offered command, which Ansible ran
          when it was pasted. Records are now validated, and no command, result or inventory variable holds a template.
        - Secrets in conditions, Events, logs, annotations and failed tasks are masked in results, reports, inventory
          variables and on the terminal. Check the reports that you have published with earlier releases.
        - collect keeps only the annotations and Events that a check reads, masks far more kinds of secret, and writes
          its file with mode 0600. Check the files that you have shared with earlier releases.
        - node_csr refuses a client request while that kubelet posts its status, from before it fell silent, behind a
          newer request, or beside one with another key. For a node with no Machine, it refuses names and addresses that
          may be another's. It now needs to list Services, which the example role allows.
      bugfixes:
        - A forecast no longer calls a drain safe that a deleted claim, an unready lower ordinal, a Job's exit codes, a shared
          disk, a slowly terminating neighbour, Longhorn or CloudNativePG would spoil. It no longer refuses a primary that
          switches over, a webhook under a budget, or Kafka with its Drain Cleaner.
        - Arguments or pages that a pool already has from another MachineConfig no longer make a second one and a reboot.
        - A PerformanceProfile edit that the operator would never apply, an unfit bootc, and grubby on IBM Z are refused
          before any write. A KubeletConfig that renders other settings is taken back.
        - An idle node whose pod fits nowhere else, or that the autoscaler cordons again and again, gets its reason.
        - Diagnosis and forecast agree on what holds a drain.
        - A rerun of maintain forgets no failed step, baseline, failed handler or reboot, and waits for a killed run's
          task. ignore_errors on the play no longer turns its guards off, and Ctrl-C gives a summary and a report.
        - maintain narrows a batch instead of refusing its own plan, waits for an operator's rollout, skips a node that
          has been removed, and cordons a node again if nodecare_tasks_after fails.
        - A pod that tolerates the cordon is evicted once and named, and no longer fails the drain.
        - What a drain warned of and then did is the new finding drain-went-ahead. release_nodes reports the state
          after it, and refuses a node that a live run is working on.
        - A maintenance cordon no longer excuses a node that was down before it, or for more than a day.
        - protect covers Karpenter, opts out only the one Machine on Cluster API, and leaves the check for spot
          terminations on.
        - surge refuses a full quota of limits or with a scope, a stuck rollout and paused KEDA, and gives the count back
          to its owner.
        - fix_startup refuses a kubelet that would not start again before it writes its config, and a changed
          reservedMemory now counts as such. The option not_degraded of node_wait did nothing, and now waits.
        - node_csr waits long enough for a kubelet that has backed off before its serving request.
        - A must-gather that holds Insights archives is no longer refused as two clusters.
        - A replacement that waits for its own node while its peers serve is no longer an outage, and a rollout or an
          update in progress no longer blocks a forecast.
        - With a member of etcd out, the finding names it and says to wait. No fix changes an operator's budget.
        - A mirror pod, or the end of another host's lines in a shared log, no longer shows a volume backlog. A wait
          that the node's claims cannot explain is the new finding startup-unexplained-wait.
        - An extra replica is no longer taken back after its owner has scaled the Deployment. An invalid record is the
          new finding drain-bad-record, and no longer fails a drain.
        - An ignored finding no longer hides others, and a failed Machine explains only a pod that it would have taken.
        - Findings with different causes are no longer folded into one.
        - A fault that has been repaired is no longer reported from its old Events and log lines.
        - An expired or missing client certificate gets the steps of the node's distribution.
        - Findings no longer quote what every kubelet says as it starts, and long text is shortened in the middle.
        - Pods that have affinity only to each other, and are all leaving, are forecast as tight instead of safe.
        - After a debug pod has ended, the next task gets a new one.
        - A run no longer hangs when its output is piped into a program that exits.
        - Joined tars and renamed inner archives are read, and a huge tar header is refused at once.
        - hco_placement no longer fails on a pod that has just been replaced.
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
