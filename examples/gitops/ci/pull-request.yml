---
# A GitHub Actions workflow. The diagnose role is enough for its token.
name: Show the plan, and fail on a refusal
"on":
  pull_request:
    paths: [desired-state.yml]
jobs:
  check:
    runs-on: self-hosted
    container: registry.example.com/nodecare:latest
    env:
      K8S_AUTH_HOST: ${{ vars.CLUSTER_URL }}
      K8S_AUTH_API_KEY: ${{ secrets.NODECARE_DIAGNOSE_TOKEN }}
    steps:
      - uses: actions/checkout@v4
      - run: ansible-playbook nodecare.core.apply --check --diff -e @desired-state.yml -e nodecare_report_dir=report
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report
