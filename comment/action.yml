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
    - name: Name warptally's build
      id: archive
      shell: bash
      run: |
        key=$("$GITHUB_ACTION_PATH/../scripts/action-archive" key)
        printf 'key=%s\nhome=%s\n' "$key" "$RUNNER_TEMP/$key" >>"$GITHUB_OUTPUT"
        echo "reports=$(mktemp -d "$RUNNER_TEMP/warptally-XXXXXX")" >>"$GITHUB_OUTPUT"

    - name: Restore warptally
      id: cache
      continue-on-error: true
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.archive.outputs.key }}
        path: ${{ steps.archive.outputs.home }}

    - name: Build warptally
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        WARPTALLY_HOME: ${{ steps.archive.outputs.home }}
      run: |
        "$GITHUB_ACTION_PATH/../scripts/action-archive" build "$WARPTALLY_HOME"

    # Now, and not at the job's end, when a pull request's code may have changed it.
    - name: Save warptally
      if: steps.cache.outputs.cache-hit != 'true'
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.archive.outputs.key }}
        path: ${{ steps.archive.outputs.home }}

    # The fork chose the artifact's files, so they go where nothing is run from.
    - name: Download the report
      uses: actions/download-artifact@v8
      with:
        name: warptally-${{ inputs.key }}
        path: ${{ steps.archive.outputs.reports }}
        run-id: ${{ github.event.workflow_run.id }}
        github-token: ${{ github.token }}

    - name: Comment
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token || github.token }}
        WARPTALLY_HOME: ${{ steps.archive.outputs.home }}
        WARPTALLY_REPORTS: ${{ steps.archive.outputs.reports }}
        WARPTALLY_KEY: ${{ inputs.key }}
        WARPTALLY_AUTHOR: ${{ inputs.author }}
      run: |
        "$WARPTALLY_HOME/bin/warptally" comment "$WARPTALLY_REPORTS/report.md" \
          --key="$WARPTALLY_KEY" --author="$WARPTALLY_AUTHOR"
