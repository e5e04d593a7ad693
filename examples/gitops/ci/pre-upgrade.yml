---
# A GitHub Actions workflow. The diagnose role is enough for its token.
# Start it by hand, or call it from the workflow that upgrades the cluster, and make that job need it.
name: Fail if an upgrade would get stuck or cause an outage
"on":
  workflow_dispatch:
  workflow_call:
    secrets:
      NODECARE_DIAGNOSE_TOKEN:
        required: true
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
      - name: Forecast the drains of the Machine Config Operator
        run: >-
          ansible-playbook nodecare.core.forecast -e nodecare_scenario=upgrade
          -e nodecare_fail_on=error,skipped -e nodecare_report_dir=report
      - name: Show the report on the run's page
        if: always() && hashFiles('report/report.md') != ''
        run: cat report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report
