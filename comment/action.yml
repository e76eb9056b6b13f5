name: warptally comment
description: On workflow_run, post the report of a pull request from a fork. It runs none of the fork's code.

inputs:
  key:
    description: The key of the job that made the report.
    default: benchmarks
  token:
    description: The token that comments. The default is the workflow's own.
  author:
    description: The login of that token.
    default: github-actions[bot]

runs:
  using: composite
  steps:
    # The first call builds the command, for which Maven needs no token.
    - name: Build warptally
      id: build
      shell: bash
      run: |
        unset GITHUB_TOKEN GH_TOKEN
        "$GITHUB_ACTION_PATH/../warptally" --help >/dev/null
        echo "reports=$(mktemp -d "$RUNNER_TEMP/warptally-XXXXXX")" >>"$GITHUB_OUTPUT"

    # The fork chose the artifact's files, so they go where nothing is run from.
    - name: Download the report
      uses: actions/download-artifact@v8
      with:
        name: warptally-${{ inputs.key }}
        path: ${{ steps.build.outputs.reports }}
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ github.token }}

    - name: Comment
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token || github.token }}
        WARPTALLY_REPORTS: ${{ steps.build.outputs.reports }}
        WARPTALLY_KEY: ${{ inputs.key }}
        WARPTALLY_AUTHOR: ${{ inputs.author }}
      run: |
        "$GITHUB_ACTION_PATH/../warptally" comment "$WARPTALLY_REPORTS/report.md" \
          --key="$WARPTALLY_KEY" --author="$WARPTALLY_AUTHOR"
