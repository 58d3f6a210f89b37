// The generated definitions of the canonical ops, and their registration.

#include "loco/Dialect/Loco/IR/CanonicalOps.h"

#include "loco/Shape/Rules.h"

using namespace loco;

#include "loco/Dialect/Loco/IR/CanonicalEnums.cpp.inc"
#define GET_OP_CLASSES
#include "loco/Dialect/Loco/IR/CanonicalOps.cpp.inc"

template <typename... Ops>
static void insertOps(Dialect &dialect) {
  (RegisteredOperationName::insert<Ops>(dialect), ...);
}

void canonical::addOps(LocoDialect &dialect) {
  insertOps<
#define GET_OP_LIST
#include "loco/Dialect/Loco/IR/CanonicalOps.cpp.inc"
      >(dialect);
}

StringRef canonical::lettersOf(Domain domain) {
  constexpr std::array kLetters{"", "NHWC", "OHWI", "HWCM", "L", "HW"};
  return kLetters[llvm::to_underlying(domain)];
}

Shape canonical::permutationBetween(StringRef from, StringRef to) {
  return llvm::map_to_vector<6>(to,
                                [&](char axis) { return static_cast<int64_t>(from.find(axis)); });
}

bool canonical::isOfOneDomain(Operation *op) {
  const Domain domain = domainOf(op->getResult(0).getType());
  return llvm::all_of(op->getOperandTypes(), [&](Type type) { return domainOf(type) == domain; });
}
