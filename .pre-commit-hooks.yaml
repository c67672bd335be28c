# Both hooks run the cuda-launch-tidy on PATH, which uses all cores by itself.
- id: cuda-launch-tidy
  name: cuda-launch-tidy
  description: Finds bad CUDA kernel launches.
  entry: cuda-launch-tidy
  language: system
  files: (?i)\.(cuh?|cu\.(cc|cpp|cxx))$
  require_serial: true

- id: cuda-launch-tidy-fix
  name: cuda-launch-tidy --fix
  description: Finds and fixes bad CUDA kernel launches.
  entry: cuda-launch-tidy --fix
  language: system
  files: (?i)\.(cuh?|cu\.(cc|cpp|cxx))$
  require_serial: true
