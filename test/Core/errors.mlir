// RUN: loco-opt %s --split-input-file --verify-diagnostics

loco.graph @inputs_repeat {
  %a = loco.pull 0 : tensor<1xf32>
  // expected-error @+1 {{repeats index 0}}
  %b = loco.pull 0 : tensor<1xf32>
}

// -----
loco.graph @outputs_repeat {
  %a = loco.pull : tensor<1xf32>
  loco.push 1 %a : tensor<1xf32>
  // expected-error @+1 {{repeats index 1}}
  loco.push 1 %a : tensor<1xf32>
}

// -----
loco.graph @resource_is_short {
  // expected-error @+1 {{the resource has 4 bytes, but 2xf32 takes 8}}
  %a = loco.const dense_resource<short> : tensor<2xf32>
}
{-# dialect_resources: {builtin: {short: "0x040000000000803F"}} #-}

// -----
loco.graph @view_leaves_its_source {
  // expected-error @+1 {{the view does not fit its source}}
  %a = loco.const #loco.view<dense_resource<two> : tensor<2xf32>, offset = 1, dims = [2], strides = [1], scales = [array<f32>]> : tensor<2xf32>
}
{-# dialect_resources: {builtin: {two: "0x040000000000803F0000803F"}} #-}

// -----
loco.graph @splat_is_huge {
  // expected-error @+1 {{is past the limit of 512 MiB}}
  %a = loco.const dense<1.0> : tensor<100000x100000xf32>
}

// -----
loco.graph @rank_is_huge {
  // expected-error @+1 {{rank 33 is past the limit of 32}}
  %a = loco.pull 0 : tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>
}
