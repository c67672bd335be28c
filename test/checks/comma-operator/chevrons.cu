// RUN: %tidy -checks='-*,cuda-launch-*' %s -- %cuda_flags | FileCheck %s
__global__ void kernel() {}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [cuda-launch-comma-operator]
void launch() { kernel<<<(2, 1, 1), 32>>>(); }
