#include <gtest/gtest.h>

#include "sim/machine/api.hpp"

namespace tensim {
namespace {

TEST(ApiTable, NoTwoCallsShareANumber) {
    for (const ApiCall& call : api_calls()) {
        EXPECT_EQ(find_call(call.id), &call) << call.name << " and " << name_of(call.id);
    }
    EXPECT_EQ(find_call("no such call"_call), nullptr);
}

}  // namespace
}  // namespace tensim
