# For a driver's repository that has this kit in the folder clbringup.
on: push
jobs:
  opencl:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: make -C clbringup -j4 setup all
      - run: clbringup/run_tests.sh --driver "$PWD/build/libmydriver.so" --expect known.txt --junit report.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: junit, path: report.xml}
