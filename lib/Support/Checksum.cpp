#include "loco/Support/Checksum.h"

#include "llvm/Support/Endian.h"

using namespace loco;

static constexpr std::array<uint32_t, 256> kRemainders = [] {
  constexpr uint32_t kPolynomial = 0x82f63b78;
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit)
      table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) != 0 ? kPolynomial : 0);
  }
  return table;
}();

#ifdef __x86_64__
/// Takes all whole words off `bytes`.
[[gnu::target("sse4.2")]] static uint32_t consumeWords(StringRef &bytes, uint64_t state) {
  const size_t whole = llvm::alignDown(bytes.size(), sizeof(uint64_t));
  for (size_t at = 0; at < whole; at += sizeof(uint64_t))
    state = __builtin_ia32_crc32di(state, llvm::support::endian::read64le(bytes.data() + at));
  bytes = bytes.drop_front(whole);
  return static_cast<uint32_t>(state);
}
#endif

uint32_t loco::crc32c(StringRef bytes, uint32_t before) {
  uint32_t state = ~before;
#ifdef __x86_64__
  if (__builtin_cpu_supports("sse4.2"))
    state = consumeWords(bytes, state);
#endif
  for (const uint8_t byte : bytes.bytes())
    state = (state >> 8) ^ kRemainders[(state ^ byte) & 0xff];
  return ~state;
}
