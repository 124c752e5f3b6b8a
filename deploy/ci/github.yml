# Copy to .github/workflows/snapshots.yml. Push what `make image` builds to your registry, and name
# it, with its version, in the repository's variable VOXSHOT_IMAGE.
name: Snapshots

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  snapshots:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true

      - name: Check the scenes against their baselines
        env:
          VOXSHOT_IMAGE: ${{ vars.VOXSHOT_IMAGE }}
        run: >
          docker run --rm --user "$(id -u):$(id -g)" -v "$PWD:/project" -w /project
          "$VOXSHOT_IMAGE" snapshot scenes --report report

      - name: Show the verdict on the run's page
        if: ${{ !cancelled() }}
        run: cat report/summary.md >>"$GITHUB_STEP_SUMMARY"

      - name: Publish the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: snapshot-report
          path: report/
