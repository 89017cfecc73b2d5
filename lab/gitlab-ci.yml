# For a driver's repository that has this kit in the folder clbringup.
opencl:
  script:
    - make -C clbringup -j4 setup all
    - clbringup/run_tests.sh --driver "$PWD/build/libmydriver.so" --expect known.txt --junit report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
