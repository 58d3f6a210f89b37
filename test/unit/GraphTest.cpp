#include "loco/Pipeline/Pipeline.h"

#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>

using namespace loco;

TEST(Graph, FindsPortsByIndexNotByPosition) {
  const auto context = makeContext();
  auto module = parseSourceString<ModuleOp>(R"(
    loco.graph @main {
      %b = loco.pull 1 : tensor<2xf32> as "b"
      %spare = loco.pull : tensor<2xf32> as "spare"
      %a = loco.pull 0 : tensor<?x3xf32> as "a"
      loco.push 2 %a : tensor<?x3xf32> as "last"
      loco.push 0 %b : tensor<2xf32>
    })",
                                            context.get());
  ASSERT_TRUE(module);
  const GraphOp graph = mainGraph(*module);
  EXPECT_EQ(portName(pullNode(graph, 0)), "a");
  EXPECT_EQ(portName(pullNode(graph, 1)), "b");
  EXPECT_FALSE(pullNode(graph, 2));
  EXPECT_EQ(portName(pushNode(graph, 0)), "b");
  EXPECT_FALSE(pushNode(graph, 1));
  EXPECT_EQ(portName(pushNode(graph, 2)), "last");
  EXPECT_EQ(nodeShape(pullNode(graph, 0)).dims, SmallVector<int64_t>({ShapedType::kDynamic, 3}));
}
