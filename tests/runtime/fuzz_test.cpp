// Damaged input must be accepted or refused, and nothing else. The sanitizer build gives these their teeth.
#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <sstream>

#include "runtime/base/files.hpp"
#include "runtime/compiler/build_errors.hpp"
#include "runtime/compiler/elf.hpp"
#include "runtime/compiler/older_uses.hpp"
#include "runtime/compiler/strict.hpp"
#include "runtime/device/treatments.hpp"
#include "runtime/launch/json_value.hpp"
#include "runtime/launch/launch_file.hpp"
#include "runtime/tensor/npy.hpp"

namespace tensim {
namespace {

fs::path source_file(const char* name) { return fs::path(TENSIM_SOURCE_DIR) / name; }

// Changes a few bytes, or swaps a number for an awkward one, within the first `span` bytes.
std::string mutated(std::string text, size_t span, std::mt19937& random) {
    constexpr std::array<std::string_view, 14> kPieces{"0",  "-1",   "4294967295", "2147483648", "65536", "1e9", "[]",
                                                       "{}", "\"\"", "null",       "\"$\"",      "31",    "7",   "1"};
    for (auto edits = 1 + random() % 2; edits > 0 && !text.empty(); --edits) {
        const size_t at = random() % std::min(span, text.size());
        const size_t digits = std::min(text.find_first_of("0123456789", at), text.size());
        switch (random() % 8) {
            case 0: text[at] = static_cast<char>(random()); break;
            case 1: text.erase(at, random() % 20); break;
            case 2: text.resize(at); break;
            default:
                text.replace(digits, text.find_first_not_of("0123456789", digits) - digits,
                             kPieces[random() % kPieces.size()]);
        }
    }
    return text;
}

// Some of the inputs must get through, or the test would reach nothing.
void fuzz(const std::string& sample, size_t span, int rounds, const std::function<void(const std::string&)>& parse) {
    std::mt19937 random(8);
    parse(sample);
    int refused = 0;
    for (int round = 0; round < rounds; ++round) {
        try {
            parse(mutated(sample, span, random));
        } catch (const BadInput&) {
            ++refused;
        } catch (const JsonSyntaxError&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, rounds);
}

TEST(Fuzz, Directives) {
    fuzz("f(1); // tensim: suppress(sem-race, too-big) error(stale-poll) 2", SIZE_MAX, 3000,
         [](const std::string& text) {
             for (const Directive& directive : directives_in(text)) {
                 if (!directive.complaint.empty()) {
                     throw BadInput("", directive.complaint);
                 }
             }
         });
}

TEST(Fuzz, LaunchFiles) {
    Compiler compiler;
    for (const char* name :
         {"examples/add_multiply/add_multiply.json", "tests/conformance/cases/layout_bfloat16_block_tile.json"}) {
        const fs::path path = source_file(name);
        fuzz(read_file(path, kMaxLaunchFileBytes), SIZE_MAX, 1500, [&](const std::string& text) {
            Device device(compiler, {11, 10});
            for (const Program& program : parse_launch_file(text, path.parent_path(), device).programs) {
                device.check(program);
            }
        });
    }
}

TEST(Fuzz, NpyFiles) {
    const Paging paging({{64, 160}}, Grid{});
    std::string sample = read_file(source_file("examples/add_multiply/a.npy"), 1 << 20);
    sample.replace(sample.find("False"), 5, "True ");
    fuzz(sample, 128, 5000, [&](const std::string& bytes) {
        NpyReader reader(std::make_unique<std::istringstream>(bytes), "sample", paging);
        for_each_band(paging, [&](const Band& band, uint32_t /*first*/, uint32_t /*end*/) { reader.read(band); });
    });
}

TEST(Fuzz, ElfFiles) {
    Compiler compiler({TENSIM_TEST_CACHE});
    const KernelSpec kernel{.source = source_file("examples/add_multiply/compute.cpp"), .config = ComputeConfig{}};
    const CbFormats formats{};
    const std::optional<BuiltKernel> built = compiler.build(std::array{BuildRequest{&kernel, &formats}}).front().back();
    fuzz(read_file(built.value_or(BuiltKernel{}).elf, 1 << 20), 120, 5000, [](const std::string& bytes) {
        const KernelImage image = load_elf(bytes);
        EXPECT_TRUE(image.text.is_instruction(image.entry));
        EXPECT_LE(image.data.size(), image.globals_bytes);
    });
}

TEST(Fuzz, WarningsAndPreprocessedKernels) {
    const std::string sample =
        "In file included from /k/a.cpp:3:\n"
        "/sys/b.h:1:9: warning: tensim removed: b.h => `c.h` [-W#pragma-messages]\n"
        "/k/a.cpp:7:2: warning: pun [-Wundefined-reinterpret-cast]\n    7 | *reinterpret_cast<float*>(&x);\n"
        "# 2 \"/k/a.cpp\" 1\nvoid f(auto x) { *(float*)&x; std::span<'\\''> s(\"a\", 1'000); }\n";
    ASSERT_EQ(older_uses_in(sample, {"/sys"}).at(0).line, 3U);
    ASSERT_EQ(refused_warnings(sample, {"/sys"}).at(0).place.line, 7U);
    std::mt19937 random(10);
    for (int round = 0; round < 300; ++round) {
        const std::string text = mutated(sample, SIZE_MAX, random);
        const std::vector<OlderUse> uses = older_uses_in(text, {"/sys"});
        ASSERT_EQ(older_uses_from(to_text(uses)).size(), uses.size());
        ASSERT_LE(without_older_uses(text).size(), text.size());
        ASSERT_LE(refused_warnings(text, {"/sys"}).size(), 1U);
        ASSERT_TRUE(refused_words(text, true, {"/sys"}).empty());  // No such file holds the words.
    }
}

TEST(Fuzz, CompilerMessages) {
    const std::string sample =
        "In file included from /k/a.cpp:3:\n/sys/b.h:10:2: error: no 'x' file not found\n>>> referenced by a.cpp:4 "
        "(/k/a.cpp:4)\n";
    EXPECT_EQ(describe_build_failure("/k/a.cpp", sample, {"/sys"}).locations.front().line, 4U);
    std::mt19937 random(9);
    for (int round = 0; round < 5000; ++round) {
        ASSERT_EQ(describe_build_failure("/k/a.cpp", mutated(sample, SIZE_MAX, random), {"/sys"}).locations.size(), 1U);
    }
}

}  // namespace
}  // namespace tensim
