# A job around lava.yaml. Give it your device type, images and copy of this repository.
job_name: clbringup
device_type: qemu
priority: medium
visibility: public
timeouts:
  job: {minutes: 30}
  action: {minutes: 20}
context: {arch: arm64}

actions:
  - deploy:
      to: tmpfs
      images:
        rootfs:
          url: https://example.org/rootfs.img
          image_arg: -drive format=raw,file={rootfs}
  - boot:
      method: qemu
      media: tmpfs
      prompts: ["# "]
  - test:
      definitions:
        - name: clbringup
          from: git
          repository: https://example.org/clbringup.git
          path: lab/lava.yaml
