name: warptally
description: Run the JMH benchmarks of a pull request and of its base with hardware counters, and fail on a regression.

inputs:
  build:
    description: The shell command that builds each side. The default is worked out from Maven's or Gradle's files.
  build-options:
    description: More options for the command that is worked out, such as -Pbenchmarks.
  module:
    description: The folder of the module with the benchmarks, where several have some.
  jar:
    description: The benchmark jar's path or glob, where the build makes several.
  class-path:
    description: The benchmarks' class path, in place of a jar.
  directory:
    description: Where to build.
  base:
    description: The commit to compare with. The default is the first parent of the commit that started the run.
  options:
    description: Options of warptally's gate and ab, such as --threshold 5%.
  jmh:
    description: JMH's options, such as a pattern for the benchmarks' names.
  key:
    description: Names this job's comment, artifact and history.
    default: benchmarks
  comment:
    description: Whether to comment on the pull request.
    default: "true"
  history:
    description: The branch that keeps the default branch's results, or false for none.
    default: warptally-history
  token:
    description: The token that comments and writes the history. The default is the workflow's own.
  author:
    description: The login of that token.
    default: github-actions[bot]

outputs:
  status:
    description: 0 if it passed, 1 on a regression, and 2 if it is undecided or anything prevented a verdict.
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

    - name: Name warptally's build
      id: archive
      shell: bash
      run: |
        key=$("$GITHUB_ACTION_PATH/scripts/action-archive" key)
        printf 'key=%s\nhome=%s\n' "$key" "$RUNNER_TEMP/$key" >>"$GITHUB_OUTPUT"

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
        "$GITHUB_ACTION_PATH/scripts/action-archive" build "$WARPTALLY_HOME"

    # Now, and not at the job's end, when a pull request's code may have changed it.
    - name: Save warptally
      if: steps.cache.outputs.cache-hit != 'true'
      continue-on-error: true
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.archive.outputs.key }}
        path: ${{ steps.archive.outputs.home }}

    # Only benchmarks that call warptally's classes, such as ColdCache, need this.
    - name: Install the profilers for a project that depends on them
      shell: bash
      env:
        WARPTALLY_HOME: ${{ steps.archive.outputs.home }}
        WARPTALLY_BASE: ${{ inputs.base }}
      run: |
        unset GITHUB_TOKEN GH_TOKEN ACTIONS_ID_TOKEN_REQUEST_TOKEN
        mentions() { git grep -qE --recurse-submodules 'warptally-profilers|io\.github\.warptally' "$@" 2>/dev/null; }
        if mentions || mentions --end-of-options "${WARPTALLY_BASE:-$GITHUB_SHA^1}" --; then
          cd "$WARPTALLY_HOME/lib"
          mvn -B -q install:install-file -Dfile=warptally-profilers.jar -DpomFile=warptally-profilers.pom
        fi

    - name: Build and run both sides
      id: gate
      shell: bash
      env:
        WARPTALLY_HOME: ${{ steps.archive.outputs.home }}
        WARPTALLY_BASE: ${{ inputs.base }}
        WARPTALLY_BUILD: ${{ inputs.build }}
        WARPTALLY_BUILD_OPTIONS: ${{ inputs.build-options }}
        WARPTALLY_MODULE: ${{ inputs.module }}
        WARPTALLY_JAR: ${{ inputs.jar }}
        WARPTALLY_CLASS_PATH: ${{ inputs.class-path }}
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
        "$WARPTALLY_HOME/bin/warptally" gate --base="${WARPTALLY_BASE:-$GITHUB_SHA^1}" \
          ${WARPTALLY_BUILD:+"--build=$WARPTALLY_BUILD"} \
          ${WARPTALLY_BUILD_OPTIONS:+"--build-options=$WARPTALLY_BUILD_OPTIONS"} \
          ${WARPTALLY_MODULE:+"--module=$WARPTALLY_MODULE"} ${WARPTALLY_JAR:+"--jar=$WARPTALLY_JAR"} \
          ${WARPTALLY_CLASS_PATH:+"--class-path=$WARPTALLY_CLASS_PATH"} \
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
        WARPTALLY_HOME: ${{ steps.archive.outputs.home }}
        WARPTALLY_REPORTS: ${{ steps.gate.outputs.reports }}
        WARPTALLY_KEY: ${{ inputs.key }}
        WARPTALLY_AUTHOR: ${{ inputs.author }}
        WARPTALLY_LINK: ${{ steps.upload.outputs.artifact-url }}
      run: |
        "$WARPTALLY_HOME/bin/warptally" comment "$WARPTALLY_REPORTS/report.md" \
          --key="$WARPTALLY_KEY" --author="$WARPTALLY_AUTHOR" --link="$WARPTALLY_LINK" ||
          echo "::warning::warptally could not comment. The log says why, and the job's summary has the report."

    - name: Store the results
      if: >-
        inputs.history != 'false' &&
        (github.event_name == 'push' || github.event_name == 'workflow_dispatch') &&
        github.ref_type == 'branch' && github.ref_name == github.event.repository.default_branch
      shell: bash
      env:
        WARPTALLY_TOKEN: ${{ inputs.token || github.token }}
        WARPTALLY_HOME: ${{ steps.archive.outputs.home }}
        WARPTALLY_REPORTS: ${{ steps.gate.outputs.reports }}
        WARPTALLY_BRANCH: ${{ inputs.history }}
        WARPTALLY_KEY: ${{ inputs.key }}
      run: |
        # A shard's forks lie one folder deeper.
        results=$(find "$WARPTALLY_REPORTS" -maxdepth 3 -type d -name head -not -empty -print -quit)
        [[ -n $results ]] || { echo "No benchmark ran, so there is nothing to store."; exit 0; }
        repository=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
        made=$(git log -1 --format=%ct "$GITHUB_SHA" --)
        # In the environment, the token reaches neither a file nor a command line.
        GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.$GITHUB_SERVER_URL/.extraheader" \
          GIT_CONFIG_VALUE_0="Authorization: Basic $(printf 'x-access-token:%s' "$WARPTALLY_TOKEN" | base64 -w0)" \
          GIT_TERMINAL_PROMPT=0 PATH="$WARPTALLY_HOME/bin:$PATH" \
          "$GITHUB_ACTION_PATH/scripts/store-history" "$repository" "$WARPTALLY_BRANCH" "$WARPTALLY_KEY" \
          "$GITHUB_SHA" "$made" "$results" --commit-url="$repository/commit/" >>"$GITHUB_STEP_SUMMARY" ||
          echo "::warning::warptally could not store the results. Give the job contents: write, or set history: false."

    - name: Give the verdict
      shell: bash
      env:
        WARPTALLY_STATUS: ${{ steps.gate.outputs.status }}
      run: |
        case $WARPTALLY_STATUS in
          0) ;;
          1) echo "::error::A benchmark regressed. The job's summary says which, and why." ;;
          *) echo "::error::warptally is undecided, or could not run. The job's summary says why, and how to settle it." ;;
        esac
        exit "$WARPTALLY_STATUS"
