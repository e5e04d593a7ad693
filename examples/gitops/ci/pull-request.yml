---
# A GitHub Actions workflow. The diagnose role is enough for its token.
name: Show the plan, and fail on a refusal
"on":
  pull_request:
    paths: [desired-state.yml]
permissions:
  contents: read
  pull-requests: write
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
      - name: Plan the changes
        run: ansible-playbook nodecare.core.apply --check --diff -e @desired-state.yml -e nodecare_report_dir=report
      - name: Post the report, or update the comment that has it
        if: always() && hashFiles('report/report.md') != ''
        uses: actions/github-script@v7
        with:
          script: |
            const mark = '<!-- nodecare plan -->';
            const body = `${mark}\n${require('fs').readFileSync('report/report.md', 'utf8')}`;
            const thread = { ...context.repo, issue_number: context.issue.number };
            const comments = await github.paginate(github.rest.issues.listComments, thread);
            const ours = comments.find((one) => one.user.type === 'Bot' && one.body.startsWith(mark));
            if (ours) {
              await github.rest.issues.updateComment({ ...context.repo, comment_id: ours.id, body });
            } else {
              await github.rest.issues.createComment({ ...thread, body });
            }
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report
