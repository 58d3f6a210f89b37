// Operators that have state: recurrent layers, variables, tables and random numbers.

#ifndef LOCO_CIRCLE_STATEFULOPS_TD
#define LOCO_CIRCLE_STATEFULOPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

class Circle_RecurrentOp<string mnemonic, string options, string brief, Rule rule = OwnRule>
    : Circle_Op<mnemonic, options, brief, rule, [Loco_Stateful]>;

defvar rnnOperands = (ins Circle_Activations:$input, Circle_Weights:$weights,
                          Circle_Weights:$recurrent_weights, Loco_Reals:$bias, Loco_Reals:$state);
defvar rnnRule = Rule<"rnn", ["input", "weights", "recurrent_weights"]>;

def Circle_RnnOp : Circle_RecurrentOp<"rnn", "RNN", "One step of a plain recurrent layer", rnnRule> {
  let arguments = !con(rnnOperands, fused, asymmetricInputs);
}

def Circle_UnidirectionalSequenceRnnOp : Circle_RecurrentOp<"unidirectional_sequence_rnn",
    "SequenceRNN", "A plain recurrent layer over a sequence", rnnRule> {
  let arguments = !con(rnnOperands, fused, (ins Loco_Flag<>:$time_major), asymmetricInputs);
}

def Circle_BidirectionalSequenceRnnOp : Circle_RecurrentOp<"bidirectional_sequence_rnn",
    "BidirectionalSequenceRNN", "Plain recurrent layers that run forwards and backwards"> {
  let description = [{
    The 12 operands: the input; weights, recurrent weights, bias and state of each direction; and
    an optional second input with its weights for each direction.
  }];
  let arguments = !con((ins Variadic<Loco_TensorOrNone>:$inputs), fused,
                       (ins Loco_Flag<>:$time_major, Loco_Flag<>:$merge_outputs), asymmetricInputs);
  let results = (outs Variadic<Loco_Tensor>:$outputs);
}

defvar lstmArguments = !con((ins Variadic<Loco_TensorOrNone>:$inputs), fused,
    (ins Loco_Float<"0.0F">:$cell_clip, Loco_Float<"0.0F">:$proj_clip), asymmetricInputs);

def Circle_LstmOp : Circle_RecurrentOp<"lstm", "LSTM", "One step of an LSTM"> {
  let description = [{
    The FULL kernel has the operands of `unidirectional_sequence_lstm`. The BASIC one takes the
    input, the previous output, joined weights, bias and the previous state, and gives the output,
    the state and two scratch tensors.
  }];
  let arguments = !con(lstmArguments, (ins DefaultValuedAttr<Loco_EnumAttr<Circle_LstmKernel>,
                                           "::loco::circle::LstmKernel::Full">:$kernel_type));
  let results = (outs Variadic<Loco_Tensor>:$outputs);
}

def Circle_UnidirectionalSequenceLstmOp : Circle_RecurrentOp<"unidirectional_sequence_lstm",
    "UnidirectionalSequenceLSTM", "An LSTM over a sequence"> {
  let description = [{
    The gates are input, forget, cell and output. The 20 or 24 operands: 0 the input, 1-4 input
    weights, 5-8 recurrent weights, 9-11 peepholes, 12-15 biases, 16-17 the projection and its
    bias, 18-19 the output and cell state, 20-23 layer-norm scales.
  }];
  let arguments = !con(lstmArguments, (ins Loco_Flag<>:$time_major,
                                           Loco_Flag<>:$diagonal_recurrent_tensors));
}

def Circle_BidirectionalSequenceLstmOp : Circle_RecurrentOp<"bidirectional_sequence_lstm",
    "BidirectionalSequenceLSTM", "LSTMs that run forwards and backwards"> {
  let description = [{
    The 48 operands: 0 the input, 1-17 and 18-34 the weights of each direction, 35-38 their states,
    39-47 an optional second input with its weights.
  }];
  let arguments = !con(lstmArguments, (ins Loco_Flag<>:$merge_outputs,
                                           Loco_Flag<"true">:$time_major));
  let results = (outs Variadic<Loco_Tensor>:$outputs);
}

def Circle_SvdfOp : Circle_RecurrentOp<"svdf", "SVDF",
    "A low-rank filter over the recent inputs", Rule<"svdf", ["input", "feature_weights", "rank"]>> {
  let arguments = !con((ins Circle_Activations:$input, Circle_Weights:$feature_weights,
      Circle_Weights:$time_weights, Loco_TensorOrNone:$bias, Loco_Reals:$state, Loco_I32Attr:$rank),
      fused, asymmetricInputs);
}

def Circle_GruOp : Circle_RecurrentOp<"gru", "GRU", "A gated recurrent layer (Circle only)",
    Rule<"gru", ["input", "state", "return_sequences", "time_major"]>> {
  let arguments = !con((ins Circle_Activations:$input, Circle_Weights:$hidden_weights,
      Loco_TensorOrNone:$hidden_bias, Circle_Weights:$input_weights, Loco_TensorOrNone:$input_bias,
      Loco_Reals:$state), fused, (ins Loco_Flag<>:$return_sequences, Loco_Flag<>:$time_major));
}

def Circle_VarHandleOp : Circle_Op<"var_handle", "VarHandle",
    "The variable of this name, which all graphs of the model share", Rule<"declared">> {
  let arguments = (ins OptionalAttr<StrAttr>:$container, OptionalAttr<StrAttr>:$shared_name);
  let results = (outs Circle_Handle:$output);
}

def Circle_ReadVariableOp : Circle_Op<"read_variable", "ReadVariable", "A variable's value",
    Rule<"declared">, [MemoryEffects<[MemRead]>]> {
  let arguments = (ins Circle_Handle:$handle);
}

def Circle_AssignVariableOp : Circle_EffectOp<"assign_variable", "AssignVariable",
    "Sets a variable", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins Circle_Handle:$handle, Loco_Tensor:$value);
}

def Circle_HashtableOp : Circle_Op<"hashtable", "Hashtable", "The table of this number",
    Rule<"declared">, [Loco_Stateful]> {
  let arguments = (ins Loco_I32Attr:$table_id, Loco_ElementTypeAttr:$key_dtype,
                       Loco_ElementTypeAttr:$value_dtype);
  let results = (outs Circle_Handle:$output);
}

def Circle_HashtableFindOp : Circle_Op<"hashtable_find", "HashtableFind",
    "The value of each key, or `fallback`", OwnRule, [MemoryEffects<[MemRead]>]> {
  let arguments = (ins Circle_Handle:$table, Loco_Tensor:$keys, Loco_Tensor:$fallback);
}

def Circle_HashtableImportOp : Circle_EffectOp<"hashtable_import", "HashtableImport",
    "Fills a table", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins Circle_Handle:$table, Loco_Tensor:$keys, Loco_Tensor:$values);
}

def Circle_HashtableSizeOp : Circle_Op<"hashtable_size", "HashtableSize", "The number of entries",
    Rule<"declared">, [MemoryEffects<[MemRead]>]> {
  let arguments = (ins Circle_Handle:$table);
  let results = (outs Circle_Indices:$output);
}

defvar seeded = (ins Loco_Int64<0>:$seed, Loco_Int64<0>:$seed2);

class Circle_RandomOp<string mnemonic, string brief>
    : Circle_Op<mnemonic, "Random", brief, Rule<"random", ["shape"]>, [Loco_Stateful]> {
  let arguments = !con((ins Circle_Indices:$shape), seeded);
}

def Circle_RandomUniformOp : Circle_RandomOp<"random_uniform", "Random floats in [0, 1)">;
def Circle_RandomStandardNormalOp
    : Circle_RandomOp<"random_standard_normal", "Normally distributed floats">;

def Circle_MultinomialOp : Circle_Op<"multinomial", "Random", "Draws classes by their logits",
    Rule<"multinomial", ["logits", "samples"]>, [Loco_Stateful]> {
  let arguments = !con((ins Loco_Floats:$logits, Circle_Indices:$samples), seeded);
}

#endif // LOCO_CIRCLE_STATEFULOPS_TD
