#include <gtest/gtest.h>

#include "runtime/compiler/api_status.hpp"
#include "sim/machine/api.hpp"

namespace tensim {
namespace {

TEST(ApiTable, NoTwoCallsShareANumber) {
    for (const ApiCall& call : api_calls()) {
        EXPECT_EQ(find_call(call.id), &call) << call.name << " and " << name_of(call.id);
    }
    EXPECT_EQ(find_call("no such call"_call), nullptr);
}

TEST(ApiTable, AnUnverifiedFunctionReachesTheModelSoThatItCanBeNoted) {
    for (const ApiFunction& function : unverified_functions()) {
        EXPECT_NE(find_call(abi::call_named(std::string(function.name).c_str())), nullptr) << function.name;
    }
}

}  // namespace
}  // namespace tensim
