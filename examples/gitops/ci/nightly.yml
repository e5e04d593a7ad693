---
# A GitHub Actions workflow. The diagnose role is enough for its token.
name: Fail on drift, and on faults that are new since last night
"on":
  schedule:
    - cron: "17 3 * * *"
permissions:
  contents: read
jobs:
  check:
    runs-on: self-hosted
    container:
      image: registry.example.com/nodecare:latest
      options: --user 1001 # The uid of your runner, which owns the workspace.
    env:
      ANSIBLE_HOME: /tmp/ansible # GitHub skips the image's entrypoint, which would find a writable home.
      K8S_AUTH_HOST: ${{ vars.CLUSTER_URL }}
      K8S_AUTH_API_KEY: ${{ secrets.NODECARE_DIAGNOSE_TOKEN }}
      K8S_AUTH_SSL_CA_CERT: /tmp/cluster-ca.crt
    steps:
      - uses: actions/checkout@v4
      - name: Save the cluster's CA certificate
        env:
          CLUSTER_CA: ${{ vars.CLUSTER_CA }}
        run: printf '%s\n' "${CLUSTER_CA:?is empty. Set this repository variable to the CA in PEM form.}" > "$K8S_AUTH_SSL_CA_CERT"
      - uses: actions/cache/restore@v4
        with:
          path: report/report.json
          key: nodecare-nightly-${{ github.run_id }}
          restore-keys: nodecare-nightly-
      - name: Compare the cluster with the desired state, and with last night
        run: >-
          ansible-playbook nodecare.core.diagnose -e @desired-state.yml -e nodecare_fail_on=drift,new
          -e nodecare_baseline=report/report.json -e nodecare_report_dir=report
      - uses: actions/cache/save@v4
        if: always() && hashFiles('report/report.json') != ''
        with:
          path: report/report.json
          key: nodecare-nightly-${{ github.run_id }}
      - name: Show the report on the run's page
        if: always() && hashFiles('report/report.md') != ''
        run: cat report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report
