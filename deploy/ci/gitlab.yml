# Copy into .gitlab-ci.yml. Push what `make image` builds to your registry, and name it, with its
# version, in the project's variable VOXSHOT_IMAGE.
snapshots:
  stage: test
  image:
    name: $VOXSHOT_IMAGE
    entrypoint: [""]  # the runner needs a shell
  script:
    - voxshot snapshot scenes --report report
  artifacts:
    when: always
    expose_as: Snapshot report
    paths: [report/index.html]
    reports:
      junit: report/junit.xml
