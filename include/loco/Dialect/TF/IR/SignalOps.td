// Fourier transforms and audio features.

#ifndef LOCO_TF_SIGNALOPS_TD
#define LOCO_TF_SIGNALOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

let arguments = (ins Loco_Floats:$input, TF_Indices:$fft_length) in {
def TF_RFFTOp : TF_Op<"RFFT", "Fourier transform of the last real axis",
    Rule<"rfft", ["input", "fft_length"]>>;
def TF_RFFT2DOp : TF_Op<"RFFT2D", "Fourier transform of the last two real axes",
    Rule<"rfft2D", ["input", "fft_length"]>>;
}

def TF_IRFFTOp : TF_Op<"IRFFT", "The inverse of `RFFT`", Rule<"irfft", ["input", "fft_length"]>> {
  let arguments = (ins Loco_Complexes:$input, TF_Indices:$fft_length);
}

def TF_AudioSpectrogramOp : TF_Op<"AudioSpectrogram", "The spectrum of each window of samples",
    Rule<"spectrogram", ["input", "window_size", "stride"]>> {
  let arguments = (ins Loco_Floats:$input, Loco_I64Attr:$window_size, Loco_I64Attr:$stride,
                       Loco_Flag<>:$magnitude_squared);
}

def TF_MfccOp : TF_Op<"Mfcc", "Mel-frequency cepstral coefficients of a spectrogram",
    Rule<"cepstrum", ["spectrogram", "dct_coefficient_count"]>> {
  let arguments = (ins Loco_Floats:$spectrogram, TF_Indices:$sample_rate,
      Loco_Float<"4000.0F">:$upper_frequency_limit, Loco_Float<"20.0F">:$lower_frequency_limit,
      Loco_Int64<40>:$filterbank_channel_count, Loco_Int64<13>:$dct_coefficient_count);
}

#endif // LOCO_TF_SIGNALOPS_TD
