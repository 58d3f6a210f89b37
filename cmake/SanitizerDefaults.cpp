// Part of each executable of a sanitizer build.

/// MLIR's libraries are not instrumented, so they use memory that their headers, compiled into our
/// code, have marked as free.
// NOLINTNEXTLINE(readability-identifier-naming, bugprone-reserved-identifier): ASan's name.
extern "C" const char *__asan_default_options() { return "allow_user_poisoning=0"; }
