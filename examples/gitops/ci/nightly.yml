---
# A GitHub Actions workflow. The diagnose role is enough for its token.
name: Fail on drift
"on":
  schedule:
    - cron: "17 3 * * *"
jobs:
  check:
    runs-on: self-hosted
    container: registry.example.com/nodecare:latest
    env:
      K8S_AUTH_HOST: ${{ vars.CLUSTER_URL }}
      K8S_AUTH_API_KEY: ${{ secrets.NODECARE_DIAGNOSE_TOKEN }}
    steps:
      - uses: actions/checkout@v4
      - run: ansible-playbook nodecare.core.diagnose -e @desired-state.yml -e nodecare_fail_on=drift -e nodecare_report_dir=report
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report
