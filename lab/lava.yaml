# A LAVA test definition, for a root file system that has clbringup on its PATH.
metadata:
  name: clbringup
  format: "Lava-Test Test Definition 1.0"
  description: "Bring-up tests and benchmarks of an OpenCL driver"

params:
  ARGS: ""

run:
  steps:
    # The cases report themselves; this one more holds the exit code, in case there are none.
    - lava-test-case clbringup --shell clbringup --format lava ${ARGS}
