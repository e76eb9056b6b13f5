name: warptally
description: Run the JMH benchmarks of a pull request and of its base with hardware counters, and fail on a regression.

inputs:
  build:
    description: The shell command that builds each side. The default is Maven's package, without tests.
  jar:
    description: The benchmark jar's path or glob, where the build makes several.
  directory:
    description: Where to build.
  base:
    description: The commit to compare with. The default is the first parent of the commit that started the run.
  options:
    description: Options of warptally's gate and ab, such as --threshold 5%.
  jmh:
    description: JMH's options, such as a pattern for the benchmarks' names.
  key:
    description: Names this job's comment and artifact.
    default: benchmarks
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  token:
    description: The token that comments. The default is the workflow's own.
  author:
    description: The login of that token.
    default: github-actions[bot]

outputs:
  status:
    description: 0 if it passed, 1 on a regression, and 2 if anything prevented a verdict.
    value: ${{ steps.gate.outputs.status }}
  reports:
    description: The folder with the reports and the forks.
    value: ${{ steps.gate.outputs.reports }}

# Values reach the scripts only through the environment, so none is ever read as shell code.
runs:
  using: composite
  steps:
    - name: Refuse to run with a privileged token
      if: github.event_name == 'pull_request_target'
      shell: bash
      run: |
        echo "::error::warptally runs the pull request's code, so start it on pull_request, not on pull_request_target."
        exit 2

    # The benchmarks depend on the profilers, which their build then finds in Maven's local repository.
    - name: Build warptally
      shell: bash
      run: |
        unset GITHUB_TOKEN GH_TOKEN
        cd "$GITHUB_ACTION_PATH"
        mvn -B -q -Dmaven.test.skip install

    - name: Build and run both sides
      id: gate
      shell: bash
      env:
        WARPTALLY_BASE: ${{ inputs.base }}
        WARPTALLY_BUILD: ${{ inputs.build }}
        WARPTALLY_JAR: ${{ inputs.jar }}
        WARPTALLY_DIRECTORY: ${{ inputs.directory }}
        WARPTALLY_OPTIONS: ${{ inputs.options }} -- ${{ inputs.jmh }}
        WARPTALLY_NUMBER: ${{ github.event.pull_request.number }}
      run: |
        unset GITHUB_TOKEN GH_TOKEN ACTIONS_ID_TOKEN_REQUEST_TOKEN
        reports=$(mktemp -d "$RUNNER_TEMP/warptally-XXXXXX")
        echo "$WARPTALLY_NUMBER" >"$reports/pull-request.txt"
        # xargs honours quotes and expands nothing.
        xargs printf '%s\0' <<<"$WARPTALLY_OPTIONS" >"$reports.options"
        mapfile -d '' options <"$reports.options"
        status=0
        "$GITHUB_ACTION_PATH/warptally" gate --base="${WARPTALLY_BASE:-$GITHUB_SHA^1}" \
          ${WARPTALLY_BUILD:+"--build=$WARPTALLY_BUILD"} ${WARPTALLY_JAR:+"--jar=$WARPTALLY_JAR"} \
          ${WARPTALLY_DIRECTORY:+"--directory=$WARPTALLY_DIRECTORY"} \
          --reports="$reports" --summary="$GITHUB_STEP_SUMMARY" "${options[@]}" || status=$?
        printf 'status=%s\nreports=%s\n' "$status" "$reports" >>"$GITHUB_OUTPUT"

    - name: Upload the reports
      id: upload
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: warptally-${{ inputs.key }}
        path: ${{ steps.gate.outputs.reports }}
        overwrite: true

    - name: Comment
      if: inputs.comment == 'true' && github.event_name == 'pull_request'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token || github.token }}
        WARPTALLY_REPORTS: ${{ steps.gate.outputs.reports }}
        WARPTALLY_KEY: ${{ inputs.key }}
        WARPTALLY_AUTHOR: ${{ inputs.author }}
        WARPTALLY_LINK: ${{ steps.upload.outputs.artifact-url }}
      run: |
        "$GITHUB_ACTION_PATH/warptally" comment "$WARPTALLY_REPORTS/report.md" \
          --key="$WARPTALLY_KEY" --author="$WARPTALLY_AUTHOR" --link="$WARPTALLY_LINK" ||
          echo "::warning::warptally could not comment. The log says why, and the job's summary has the report."

    - name: Give the verdict
      shell: bash
      env:
        WARPTALLY_STATUS: ${{ steps.gate.outputs.status }}
      run: |
        case $WARPTALLY_STATUS in
          0) ;;
          1) echo "::error::A benchmark regressed. The job's summary says which, and why." ;;
          *) echo "::error::warptally reached no verdict. The job's summary or the log says why." ;;
        esac
        exit "$WARPTALLY_STATUS"
