name: cuda-launch-tidy
description: Finds bad CUDA kernel launches, and annotates the pull request.

inputs:
  args:
    description: Paths and options, quoted as in a shell. Nothing is expanded.
    default: ''
  format:
    description: text, json, sarif, github or gitlab.
    default: github
  wheel:
    description: >-
      The path or URL of a wheel of cuda-launch-tidy, as pip takes it. With one,
      nothing is compiled.
    default: ''
  llvm-version:
    description: >-
      The LLVM to build against if there is no wheel, and cuda-launch-tidy is not
      on PATH. The runner's apt must have it.
    default: '19'

runs:
  using: composite
  steps:
    - if: inputs.wheel != ''
      shell: bash
      env:
        WHEEL: ${{ inputs.wheel }}
      run: '"$GITHUB_ACTION_PATH/packaging/github-action" install_wheel'
    - id: plan
      shell: bash
      env:
        LLVM_VERSION: ${{ inputs.llvm-version }}
      run: '"$GITHUB_ACTION_PATH/packaging/github-action" plan'
    - id: cache
      if: steps.plan.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/cuda-launch-tidy
        key: ${{ steps.plan.outputs.key }}
    - if: steps.plan.outputs.key != ''
      shell: bash
      env:
        LLVM_VERSION: ${{ inputs.llvm-version }}
      run: '"$GITHUB_ACTION_PATH/packaging/github-action" install'
    # Saved now, because findings fail the job, and then nothing is saved.
    - if: steps.plan.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/cuda-launch-tidy
        key: ${{ steps.plan.outputs.key }}
    - shell: bash
      env:
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.format }}
      run: '"$GITHUB_ACTION_PATH/packaging/github-action" lint'
