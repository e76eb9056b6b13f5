# Compares a pull request with its base on four GPU runners. Set OWNER, the runners' labels, your Java in place of 17,
# and how the jar is built. Only the jars reach the shards, so they must hold all that the benchmarks load.
name: Benchmarks
on: pull_request
permissions:
  contents: read

jobs:
  # Built once, so that every shard runs the same jars.
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 25}
      - uses: actions/checkout@v7
        with: {repository: OWNER/warptally, path: warptally, persist-credentials: false}
      # A pull request is checked out as a merge into its base, which is the first parent.
      - uses: actions/checkout@v7
        with: {path: head, fetch-depth: 2, persist-credentials: false}
      - run: |
          git -C head worktree add --detach ../base HEAD^1
          warptally/warptally --version
          mkdir jars
          cp warptally/harness/target/warptally.jar jars
          for side in base head; do
            mvn -B -q -f "$side/pom.xml" -DskipTests package
            cp "$side/target/benchmarks.jar" "jars/$side.jar"
          done
      - uses: actions/upload-artifact@v7
        with: {name: jars, path: jars}

  shard:
    needs: build
    # Skips forks. A fork can edit this line, so also require approval for their runs in the settings.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: [self-hosted, linux]
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 25}
      - uses: actions/download-artifact@v7
        with: {name: jars, path: "${{ runner.temp }}/jars"}
      # A regression exits with 1 and is left to the verdict, so that a shard fails only if it should run again.
      - run: |
          cd "$RUNNER_TEMP"
          "$JAVA_HOME_25_X64/bin/java" -jar jars/warptally.jar ab --shard "$SHARD" --out shards \
            jars/base.jar jars/head.jar || [ $? = 1 ]
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with: {name: "shard-${{ matrix.shard }}", path: "${{ runner.temp }}/shards", overwrite: true}

  verdict:
    needs: [build, shard]
    # Also after a shard failed or was skipped, since a skipped check counts as passed.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 25}
      - uses: actions/download-artifact@v7
        with: {name: jars, path: jars}
      - uses: actions/download-artifact@v7
        with: {pattern: shard-*, path: shards}
      - run: java -jar jars/warptally.jar compare shards --format markdown >> "$GITHUB_STEP_SUMMARY"
